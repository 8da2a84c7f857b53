/* The subcommands of flyball-cli. Each gets its own arguments, and returns the exit status. */
#pragma once

#include "engine/exchange/fb-proposal.h"
#include "engine/session/fb-engine.h"

#include <gio/gio.h>

enum
{
  FB_EXIT_REFUSED = 1,
  FB_EXIT_WRONG_CALL = 2,
};

int fb_cli_run (GStrv *arguments);
int fb_cli_steady (GStrv *arguments);
int fb_cli_fit (GStrv *arguments);
int fb_cli_tune (GStrv *arguments);
int fb_cli_convert (GStrv *arguments);
int fb_cli_export (GStrv *arguments);
int fb_cli_merge (GStrv *arguments);
int fb_cli_maps (GStrv *arguments);
int fb_cli_lesson (GStrv *arguments);
int fb_cli_user (GStrv *arguments);
int fb_cli_serve (GStrv *arguments);
int fb_cli_example (GStrv *arguments);
int fb_cli_listen (GStrv *arguments);
int fb_cli_algorithms (GStrv *arguments);
int fb_cli_new_library (GStrv *arguments);
int fb_cli_check_library (GStrv *arguments);

/* Given the words after `lesson report` or `lesson results`. */
int fb_cli_lesson_report (char **words);
int fb_cli_lesson_results (char **words);

/* Reads a subcommand's options; @summary is for its --help. The words of an entry that takes a string must be
 * UTF-8, whatever the locale. File names may be any bytes. */
gboolean fb_cli_parse (GStrv *arguments, const char *summary, const GOptionEntry *entries, GError **error);

/* For words that came among file names. Refuses any that is not UTF-8. @words may be NULL. */
gboolean fb_cli_check_text (char *const *words, GError **error);

/* Print the message and return the status. */
int fb_cli_wrong_call (const char *message);
int fb_cli_refused (const GError *error);

/* Prints a refusal or a warning on standard error, after @place. Other findings are not printed. */
void fb_cli_print_finding (const char *place, const FbFinding *finding);

/* If @error is about the bytes of a tag list, adds how to name their encoding. */
void fb_cli_advise_encoding (GError **error);

/* Lets several words of the form A=B follow one of @options, by putting the option before each. */
void fb_cli_repeat_options (GStrv *arguments, const char *const *options);

gboolean fb_cli_is_same_file (const char *a, const char *b);

/* Gives the empty @engine the model of a project or a script, which is only read. */
gboolean fb_cli_load_model (FbEngine *engine, const char *path, GError **error);

/* The same, for the edit @commands that the second then makes. A script gets them after its own lines. */
gboolean fb_cli_open_to_edit (FbEngine *engine, const char *path, GError **error);
gboolean fb_cli_commit (FbEngine *engine, const char *path, const char *commands, GError **error);

/* Carries out the files, and then the commands. Either may be NULL. */
gboolean fb_cli_run_all (FbEngine *engine, GStrv paths, GStrv commands, GError **error);

/* An engine's `logged` hook, which prints faults on standard error. */
void fb_cli_print_warning (const FbEvent *event, gpointer user_data);
