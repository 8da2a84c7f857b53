#include "app/fb-cli.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static void
print_score (const char *heading, const FbScore *score)
{
  char percent[FB_NUMBER_SIZE];

  g_print (score->is_passed ? _ ("  %s passes with %s %%. %s\n") : _ ("  %s fails with %s %%. %s\n"), heading,
           g_ascii_formatd (percent, sizeof percent, "%.4g", score->percent), score->outcome);
  for (guint i = 0; i < score->objectives->len; i++)
    {
      const FbObjectiveScore *one = &g_array_index (score->objectives, FbObjectiveScore, i);

      g_print ("    %-7s %s: %s\n", fb_verdict_get_label (one->verdict), one->title, one->reason);
    }
}

static gboolean
check (FbEngine *engine, const FbItem *lesson)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbScore) answered = fb_engine_take_lesson (engine, lesson->name, TRUE, &error);
  g_autoptr (FbScore) idle =
      answered != NULL ? fb_engine_take_lesson (engine, lesson->name, FALSE, &error) : NULL;

  if (idle == NULL)
    {
      g_printerr (_ ("%s cannot be taken. %s\n"), lesson->name, error->message);
      return FALSE;
    }
  g_print ("%s: %s\n", lesson->name, fb_training_get_title (lesson));
  print_score (_ ("The model answer"), answered);
  print_score (_ ("Doing nothing"), idle);
  if (!answered->is_passed)
    g_printerr (_ ("%s is spoilt: its model answer fails. Mend the answer or the objectives.\n"),
                lesson->name);
  if (idle->is_passed)
    g_printerr (_ ("%s is spoilt: doing nothing passes. Make the objectives harder.\n"), lesson->name);
  return answered->is_passed && !idle->is_passed;
}

static gboolean
list (FbEngine *engine, const FbItem *lesson)
{
  g_print ("%s\t%s\t%s\n", lesson->name, fb_training_get_text (lesson, "limit"),
           fb_training_get_title (lesson));
  return TRUE;
}

static gboolean
is_chosen (const FbItem *item, char **names)
{
  gboolean is_named = *names == NULL;

  for (; *names != NULL; names++)
    is_named |= fb_same_name (item->name, *names);
  return item->kind == FB_ITEM_LESSON && is_named;
}

static gboolean
check_names (const FbModel *model, char **names, GError **error)
{
  for (; *names != NULL; names++)
    {
      const FbItem *item = fb_model_require (model, *names, error);

      if (item == NULL || (item->kind != FB_ITEM_LESSON &&
                           !fb_refuse (error, _ ("“%s” is not a lesson. Name one that is."), item->name)))
        return FALSE;
    }
  return TRUE;
}

int
fb_cli_lesson (GStrv *arguments)
{
  g_auto (GStrv) words = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL,
      N_ ("check|list PROJECT [LESSON]…") },
    { NULL },
  };
  const char *summary =
      _ ("Lists the lessons of a project or a script, or checks for each that its model answer\n"
         "passes and that doing nothing fails. No file is changed.\n\n"
         "results PROJECT [OUT.csv] gives the results that a project keeps, by trainee.\n"
         "report PROJECT NUMBER OUT writes the report of one, as OUT.pdf or OUT.html.");
  g_autoptr (FbEngine) engine = fb_engine_new (&(FbEngineHooks){ .logged = fb_cli_print_warning });
  g_autoptr (GError) error = NULL;
  const FbModel *model = fb_engine_get_model (engine);
  gboolean checks, is_sound = TRUE;
  guint n_lessons = 0;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (words != NULL && g_str_equal (words[0], "report"))
    return fb_cli_lesson_report (words + 1);
  if (words != NULL && g_str_equal (words[0], "results"))
    return fb_cli_lesson_results (words + 1);
  checks = words != NULL && g_str_equal (words[0], "check");
  if (words == NULL || words[1] == NULL || (!checks && !g_str_equal (words[0], "list")))
    return fb_cli_wrong_call (_ ("Write check, list, results or report, and then a project or a script."));
  if (!fb_cli_check_text (words + 2, &error))
    return fb_cli_wrong_call (error->message);
  if (!fb_cli_run_all (engine, (char *[]){ words[1], NULL }, NULL, &error) ||
      !check_names (model, words + 2, &error))
    return fb_cli_refused (error);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (is_chosen (item, words + 2))
      {
        n_lessons++;
        is_sound &= checks ? check (engine, item) : list (engine, item);
      }
  if (checks && n_lessons == 0)
    g_printerr (_ ("There is no lesson to check. Declare one with lesson.\n"));
  return is_sound && (n_lessons > 0 || !checks) ? 0 : FB_EXIT_REFUSED;
}
