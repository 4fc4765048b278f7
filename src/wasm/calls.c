/* The library's calls, with their results emitted to JavaScript. */

#include "wasm/host.h"
#include "wasm/job.h"

enum {
    SHA256_TEXT_SIZE = 65
};

static inquest_request request_of(const Job *job) {
    return (inquest_request){.files = job->files,
                             .file_count = job->file_count,
                             .options = job->options,
                             .option_count = job->option_count,
                             .progress = host_progress};
}

bool job_load(Job *job) {
    inquest_error error;
    inquest_request request = request_of(job);
    job->loaded = inquest_report_load(&request, &error);
    job->report = job->loaded;
    return job->loaded || host_fail(&error);
}

bool job_verify(Job *job) {
    inquest_error error;
    inquest_request request = request_of(job);
    job->verification = inquest_verify(&request, &error);
    if (!job->verification) {
        return host_fail(&error);
    }
    job->report = inquest_verification_report(job->verification);
    host_emit_count("passed", inquest_verification_passed(job->verification));
    host_emit_text("text", inquest_verification_text(job->verification));
    host_emit_count("hasReport", job->report != NULL);
    return true;
}

bool job_build_site(Job *job) {
    inquest_error error;
    inquest_request request = request_of(job);
    return inquest_site_build(&request, host_emit, NULL, &error) == INQUEST_OK || host_fail(&error);
}

bool job_render(const Job *job, const char *format, const char *section, const char *figure,
                const char *id_prefix, double width, unsigned hidden, bool flip_scale, bool bare) {
    inquest_error error;
    inquest_view view = {.section = section,
                         .figure = figure,
                         .id_prefix = id_prefix,
                         .width = width,
                         .hidden = hidden,
                         .flip_scale = flip_scale,
                         .bare = bare};
    inquest_status status =
        inquest_report_render_view(job->report, format, &view, host_write, NULL, &error);
    return status == INQUEST_OK || host_fail(&error);
}

bool job_emit_assets(const Job *job) {
    inquest_error error;
    inquest_status status = inquest_report_assets(job->report, host_emit, NULL, &error);
    return status == INQUEST_OK || host_fail(&error);
}

static bool has_write_up(const Job *job) {
    for (size_t i = 0; i < job->file_count; i++) {
        if (job->files[i].role == INQUEST_ROLE_WRITE_UP) {
            return true;
        }
    }
    return false;
}

bool job_emit_outcome(const Job *job) {
    inquest_outcome outcome = inquest_report_outcome(job->report);
    host_emit_count("recomputed", outcome.recomputed);
    host_emit_count("consistent", outcome.consistent);
    host_emit_count("contradicted", outcome.contradicted);
    host_emit_count("uncheckable", outcome.uncheckable);
    host_emit_count("objectivesMissed", outcome.objectives_missed);
    host_emit_count("gatesFailed", outcome.gates_failed);
    inquest_quotes quotes = inquest_report_quotes(job->report);
    if (has_write_up(job) || quotes.supported + quotes.contradicted + quotes.untraced > 0) {
        host_emit_count("quotesSupported", quotes.supported);
        host_emit_count("quotesContradicted", quotes.contradicted);
        host_emit_count("quotesUntraced", quotes.untraced);
    }
    return true;
}

bool job_emit_unreadable(const Job *job) {
    const inquest_error *error;
    for (size_t i = 0; (error = inquest_report_unreadable(job->report, i)); i++) {
        host_emit_error(error);
    }
    return true;
}

bool job_emit_warnings(const Job *job, const char *format) {
    const char *warning;
    for (size_t i = 0; (warning = inquest_report_warning(job->report, format, i)); i++) {
        host_emit_text("warning", warning);
    }
    return true;
}

bool job_emit_hashes(const Job *job) {
    for (size_t i = 0; i < job->file_count; i++) {
        char hash[SHA256_TEXT_SIZE];
        inquest_sha256(job->files[i].bytes, job->files[i].size, hash);
        host_emit_text(job->files[i].name, hash);
    }
    return true;
}

bool job_emit_kinds(const Job *job) {
    for (size_t i = 0; i < job->file_count; i++) {
        const inquest_file *file = &job->files[i];
        if (inquest_is_own_output(file->name, file->bytes, file->size)) {
            host_emit_text(file->name, "output");
        } else {
            host_emit_text(file->name,
                           inquest_is_archive(file->bytes, file->size) ? "archive" : "other");
        }
    }
    return true;
}

bool built_in_emit_version(void) {
    host_emit_text("version", inquest_version());
    return true;
}

bool built_in_emit_formats(void) {
    const inquest_format *format;
    for (size_t i = 0; (format = inquest_format_at(i)); i++) {
        host_emit_text(format->id, format->title);
        host_emit_text(format->id, format->description);
    }
    return true;
}

bool built_in_emit_templates(void) {
    return inquest_templates(host_emit, NULL);
}
