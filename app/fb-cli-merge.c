#include "app/fb-cli.h"
#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge.h"
#include "engine/exchange/fb-tag-list.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

gboolean
fb_cli_open_to_edit (FbEngine *engine, const char *path, GError **error)
{
  return fb_store_is_project (path) ? fb_engine_open (engine, path, error)
                                    : fb_cli_load_model (engine, path, error);
}

/* A script keeps its own lines, and gets the merge after them. */
static gboolean
append_to_script (const char *path, const char *commands, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *old = NULL;
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &old, NULL, error))
    return FALSE;
  text = g_strconcat (old, *old == '\0' || g_str_has_suffix (old, "\n") ? "" : "\n", commands, NULL);
  return fb_file_write (file, text, strlen (text), error);
}

gboolean
fb_cli_commit (FbEngine *engine, const char *path, const char *commands, GError **error)
{
  g_autoptr (FbScript) script = NULL;
  int line;

  if (*commands == '\0')
    return TRUE;
  if (!fb_store_is_project (path))
    return append_to_script (path, commands, error);
  script = fb_script_parse (commands, -1, &line, error);
  return script != NULL && fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, error);
}

static FbMergePart *
load_part (const char *path, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  FbMergePart *part;

  if (!fb_tag_list_is_meant (path))
    return fb_merge_part_load (file, error);
  part = fb_merge_part_load_tag_list (file, encoding, error);
  if (part == NULL)
    fb_cli_advise_encoding (error);
  return part;
}

static gboolean
merge (GStrv paths, const char *encoding, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autofree char *title = g_filename_display_basename (paths[0]);
  g_autofree char *text = NULL;
  g_autoptr (FbModel) copy = NULL;
  g_autoptr (FbProposal) proposal = NULL;
  guint n_clashes;

  if (!fb_cli_open_to_edit (engine, paths[0], error))
    return FALSE;
  for (char **path = paths + 1; *path != NULL; path++)
    {
      FbMergePart *part = load_part (*path, encoding, error);

      if (part == NULL)
        return FALSE;
      g_ptr_array_add (parts, part);
    }
  text = fb_print_lasting_model (fb_engine_get_model (engine));
  copy = fb_model_new_from_text (text, error);
  if (copy == NULL)
    return FALSE;

  proposal = fb_merge_propose (copy, title, parts, NULL);
  for (guint i = 0; i < proposal->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (proposal->findings, i);

      fb_cli_print_finding (paths[finding->place], finding);
    }
  n_clashes = proposal->counts[FB_FINDING_REFUSAL];
  if (n_clashes > 0)
    return fb_refuse (
        error,
        g_dngettext (GETTEXT_PACKAGE,
                     "%u clash, so %s is unchanged. Mend it, or settle it with Merge in the window.",
                     "%u clashes, so %s is unchanged. Mend them, or settle them with Merge in the "
                     "window.",
                     n_clashes),
        n_clashes, title);
  if (!fb_cli_commit (engine, paths[0], proposal->commands, error))
    return FALSE;
  g_print (_ ("%s: %u new, %u joined\n"), title, proposal->counts[FB_FINDING_NEW],
           proposal->counts[FB_FINDING_CHANGED]);
  return TRUE;
}

int
fb_cli_merge (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  g_autofree char *encoding = NULL;
  const GOptionEntry entries[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
      N_ ("The tag lists are not in UTF-8, but in NAME, such as GB18030 or UTF-16"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("PROJECT PART…") },
    { NULL },
  };
  const char *summary =
      _ ("Adds each PART to PROJECT, and joins their variables by tag. Each is a .flyball project or\n"
         "a .fbs script, and a PART may be a .csv tag list. If anything clashes, all clashes are listed\n"
         "and PROJECT is unchanged.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || g_strv_length (paths) < 2)
    return fb_cli_wrong_call (_ ("Name the project, and then one part or more."));
  if (fb_tag_list_is_meant (paths[0]))
    return fb_cli_wrong_call (_ ("Name the project first, and the tag list after it."));
  if (encoding != NULL && *encoding == '\0')
    return fb_cli_wrong_call (_ ("--encoding needs a name, such as GB18030."));
  for (char **path = paths + 1; *path != NULL; path++)
    if (fb_cli_is_same_file (paths[0], *path))
      return fb_cli_wrong_call (_ ("The project cannot be a part of itself. Name another file."));

  return merge (paths, encoding, &error) ? 0 : fb_cli_refused (error);
}
