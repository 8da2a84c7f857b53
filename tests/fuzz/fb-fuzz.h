/* The targets of fuzzing. libFuzzer runs them, and so does an ordinary test, on the inputs in found/.
 * None starts a link, opens a socket or loads a library, and no input names a file. A fault aborts. */
#pragma once

#include "engine/session/fb-engine.h"

typedef struct
{
  const char *name;

  /* @text is a copy of @data up to its first zero. */
  void (*run) (const guint8 *data, gsize size, const char *text);

  /* Adds whole inputs, of GBytes. A target that reads text also adds lines that may be put into one; the
   * fuzzer puts a word in place of each FB_FUZZ_BLANK. */
  void (*sow) (GPtrArray *seeds, GPtrArray *lines);

  gboolean is_patched; /* an input is only such lines, and the empty one is sound */
} FbFuzzTarget;

#define FB_FUZZ_BLANK "\a"

extern const FbFuzzTarget fb_fuzz_commands, fb_fuzz_options, fb_fuzz_datasheets, fb_fuzz_expressions,
    fb_fuzz_tables, fb_fuzz_requests, fb_fuzz_messages, fb_fuzz_frames, fb_fuzz_project, fb_fuzz_history,
    fb_fuzz_snapshots;

/* It ends with NULL. */
extern const FbFuzzTarget *const fb_fuzz_targets[];

void fb_fuzz_run (const FbFuzzTarget *target, const guint8 *data, gsize size);

/* ---- For the targets ---- */

/* A file of the source tree. Returns: (transfer full). */
char *fb_fuzz_read_source (const char *name);

/* Takes @text. */
void fb_fuzz_add_text (GPtrArray *seeds, char *text);

/* A file in a folder that is removed at the end. Returns: (transfer full). */
char *fb_fuzz_dup_path (const char *name);
void fb_fuzz_write (const char *path, const void *data, gsize size);
void fb_fuzz_remove_folder (void);

/* Goes on after a refusal, and cuts each `advance` to a few frames. */
void fb_fuzz_execute (FbEngine *engine, const char *text);

/* @request is in GVariant's text form. The answer is dropped. */
void fb_fuzz_ask (FbEngine *engine, const char *kind, const char *request);

/* Checks that a snapshot of @runtime can be read back. */
void fb_fuzz_check_snapshot (FbRuntime *runtime);

/* The same, and it looks at all that the window would show of the plant. */
void fb_fuzz_inspect (FbEngine *engine);

/* As if a library had the standard @algorithm. Returns: (transfer full). */
char *fb_fuzz_print_datasheet (const char *algorithm);

/* The model of plant.fbs. Returns: (transfer full). */
char *fb_fuzz_print_plant (void);

/* Writes that plant as a project that has been used: with a history, branches, snapshots and a result.
 * Returns: (transfer full): its path. */
char *fb_fuzz_write_project (void);

/* Returns NULL if it is refused. */
FbEngine *fb_fuzz_open_project (const char *path);

/* That project, which stays open from one input to the next unless it is closed. */
FbEngine *fb_fuzz_get_engine (void);
void fb_fuzz_close_engine (void);

/* Waits for the answer. @variables is of FbRef. */
FbPast *fb_fuzz_read_past (FbEngine *engine, const GArray *variables, const FbPastQuery *query);
