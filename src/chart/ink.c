/* The palette. Even tones are dark and odd ones light, so that neighbours differ in greyscale;
 * each has a contrast of at least 3 to 1 on white. */
#include "chart/drawing.h"

uint32_t ink_rgb(Ink ink) {
    static const uint32_t COLOURS[INK_COUNT] = {
        [INK_NONE] = 0xFFFFFF,
        [INK_PAPER] = 0xFFFFFF,
        [INK_TEXT] = 0x1C2026,
        [INK_MUTED] = 0x5A626E,
        [INK_GRID] = 0xE2E5E9,
        [INK_TONE] = 0x1F4E8C, /* blue */
        0xD47C1E,              /* amber */
        0x14655A,              /* green */
        0xBC7AB0,              /* mauve */
        0x5E4426,              /* brown */
        0x8591A0,              /* slate */
        [INK_TINT] = 0xB1C7E6,
        0xF3D2AB,
        0xA9D3CB,
        0xE8CFE3,
        0xD2C2AC,
        0xD3D8DF,
    };
    return COLOURS[ink];
}
