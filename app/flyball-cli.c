#include "app/fb-cli-libraries.h"
#include "app/fb-cli.h"
#include "engine/language/fb-language.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>

static const struct
{
  const char *name;
  const char *usage;
  const char *summary;
  int (*run) (GStrv *arguments);
} subcommands[] = {
  { "run", "run FILE… [-c COMMAND]…", N_ ("Run projects and scripts, and print the recording as CSV"),
    fb_cli_run },
  { "steady", "steady FILE… [-c COMMAND]… [--name NAME] [--store] [--limit DURATION]",
    N_ ("Bring the plant to rest, and print or store that snapshot"), fb_cli_steady },
  { "tune",
    "tune FILE --vary TAG=LOW:HIGH… --error TAG… [--criterion iae|ise|itae]\n"
    "  tune FILE --pid NAME [--speed NUMBER]",
    N_ ("Find a controller’s best settings, and print them as a script"), fb_cli_tune },
  { "fit", "fit MODEL --data FILE --drive TAG=COLUMN… --match TAG=COLUMN… --vary TAG=LOW:HIGH…",
    N_ ("Find the coefficients with which a model comes closest to a recording"), fb_cli_fit },
  { "convert", "convert IN OUT [--encoding NAME]",
    N_ ("Turn a .fbs script, a .flyball project or a .csv tag list into another"), fb_cli_convert },
  { "merge", "merge PROJECT PART… [--encoding NAME]",
    N_ ("Add projects, scripts and tag lists to a project, joining them by tag"), fb_cli_merge },
  { "maps", "maps export PROJECT LINK [OUT.csv]\n  maps import PROJECT LINK IN.csv",
    N_ ("Write the maps of a link as CSV, or read them in"), fb_cli_maps },
  { "lesson", "lesson check|list PROJECT [LESSON]…",
    N_ ("Check that each lesson’s model answer passes and doing nothing fails"), fb_cli_lesson },
  { "lesson", "lesson results PROJECT [OUT.csv]\n  lesson report PROJECT NUMBER OUT",
    N_ ("List the trainees’ results, or write the report of one as PDF or HTML"), fb_cli_lesson },
  { "serve", "serve PROJECT [--listen HOST:PORT] [--run] [--links] [--tls] [--certificate FILE --key FILE]",
    N_ ("Serve a project to stations and scripts"), fb_cli_serve },
  { "listen", "listen [HOST:PORT] [--map FILE] [--count NUMBER] [--for DURATION] [--until-complete]",
    N_ ("Print the values that a broadcast sends"), fb_cli_listen },
  { "user",
    "user add PROJECT NAME --role ROLE [--system NAME]…\n  user list PROJECT\n  user remove PROJECT NAME",
    N_ ("Say who may connect to a project when it is served"), fb_cli_user },
#ifdef FB_HAVE_DRAWING
  { "export", "export FILE OUT [--sheet NAME]…", N_ ("Draw sheets as PDF, SVG or PNG"), fb_cli_export },
#endif
  { "example", "example [NAME]", N_ ("List the examples, or print the script of one"), fb_cli_example },
  { "algorithms", "algorithms [NAME | --manual]", N_ ("List the algorithms, or describe one or all"),
    fb_cli_algorithms },
  { "new-library", "new-library NAME", N_ ("Start a library of your own algorithms, in the folder NAME"),
    fb_cli_new_library },
  { "check-library", "check-library FILE|FOLDER…",
    N_ ("Test a library as the standard algorithms are tested"), fb_cli_check_library },
};

/* Messages quote names from UTF-8 files, so they are UTF-8 too, whatever the locale. */
static void
print_out (const char *text)
{
  (void) fputs (text, stdout);
}

static void
print_error (const char *text)
{
  (void) fputs (text, stderr);
}

int
fb_cli_wrong_call (const char *message)
{
  g_printerr (_ ("%s: %s\nTry “%s --help”.\n"), g_get_prgname (), message, g_get_prgname ());
  return FB_EXIT_WRONG_CALL;
}

int
fb_cli_refused (const GError *error)
{
  g_printerr ("%s\n", error->message);
  return FB_EXIT_REFUSED;
}

void
fb_cli_print_finding (const char *place, const FbFinding *finding)
{
  if (finding->kind == FB_FINDING_REFUSAL || finding->kind == FB_FINDING_WARNING)
    g_printerr ("%s: %s%s%s%s\n", place, finding->kind == FB_FINDING_WARNING ? _ ("warning: ") : "",
                finding->name, *finding->name != '\0' ? ": " : "", finding->text);
}

void
fb_cli_advise_encoding (GError **error)
{
  if ((*error)->domain == G_CONVERT_ERROR)
    {
      g_autoptr (GError) cause = g_steal_pointer (error);

      fb_refuse (error, _ ("%s The option is --encoding NAME."), cause->message);
    }
}

gboolean
fb_cli_is_same_file (const char *a, const char *b)
{
  GStatBuf status_a, status_b;

  return g_stat (a, &status_a) == 0 && g_stat (b, &status_b) == 0 && status_a.st_dev == status_b.st_dev &&
         status_a.st_ino == status_b.st_ino;
}

static int
print_help (void)
{
  g_print (_ ("Usage: flyball-cli SUBCOMMAND [ARGUMENT]…\n\n"));
  for (guint i = 0; i < G_N_ELEMENTS (subcommands); i++)
    g_print ("  %s\n      %s\n", subcommands[i].usage, _ (subcommands[i].summary));
  g_print (_ ("\n  --help     Show this, or after a subcommand its options\n"
              "  --version  Show the version\n"
              "  --without-library FILE\n"
              "             Leave out that library, or with “all” every one\n\n"
              "The exit status is 1 if a line or a file is refused, and 2 after a wrong call.\n"));
  return 0;
}

static int
dispatch (char **words)
{
  g_auto (GStrv) without = fb_cli_take_without (words);
  FbNearest nearest = { words[0] };
  g_autofree char *message = NULL;
  g_autoptr (GError) error = NULL;

  if (words[0] == NULL)
    return fb_cli_wrong_call (_ ("Name a subcommand, such as run."));
  if (!fb_cli_check_text ((char *[]){ words[0], NULL }, &error))
    return fb_cli_wrong_call (error->message);
  if (g_str_equal (words[0], "--help") || g_str_equal (words[0], "-h"))
    return print_help ();
  if (g_str_equal (words[0], "--version"))
    {
      g_print ("flyball-cli %s\n", FB_VERSION);
      return 0;
    }

  for (guint i = 0; i < G_N_ELEMENTS (subcommands); i++)
    if (g_str_equal (words[0], subcommands[i].name))
      {
        g_auto (GStrv) arguments = g_strdupv (words);
        g_autofree char *name = g_strconcat ("flyball-cli ", words[0], NULL);

        g_set_prgname (name);

        /* Those about one library must not meet an installed copy of it. */
        if (!g_str_has_suffix (words[0], "-library"))
          fb_cli_load_libraries (without);
        return subcommands[i].run (&arguments);
      }
    else
      fb_nearest_offer (&nearest, subcommands[i].name);

  message = nearest.best != NULL
                ? g_strdup_printf (_ ("“%s” is not a subcommand. Did you mean “%s”?"), words[0], nearest.best)
                : g_strdup_printf (_ ("“%s” is not a subcommand."), words[0]);
  return fb_cli_wrong_call (message);
}

int
main (int argc, char **argv)
{
  int status;

  (void) signal (SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is like a full disk */
  fb_language_start (NULL);
  g_set_prgname ("flyball-cli");
  g_set_print_handler (print_out);
  g_set_printerr_handler (print_error);

  status = dispatch (argv + MIN (argc, 1));
  if (fflush (stdout) != 0 || ferror (stdout))
    {
      g_printerr (_ ("flyball-cli: The output could not be written.\n"));
      return FB_EXIT_REFUSED;
    }
  return status;
}
