# shellcheck shell=bash
# Bash completion for inquest. Commands and options come from the program's own help.

_inquest() {
    local program=$1 current=$2 previous=$3 words
    if [[ $COMP_CWORD -eq 1 || ${COMP_WORDS[1]} == help ]]; then
        words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $previous == --format ]]; then
        words="html pdf md json csv text audit comment canary"
    elif [[ $previous == --paper ]]; then
        words="a4 letter"
    elif [[ $current == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-[a-zA-Z], )?(--[a-z-]+).*/\2/p')
    fi
    # With no words, bash falls back to file names.
    mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}

complete -o default -F _inquest inquest
