#include "engine/commands/fb-load.h"

#include "engine/commands/fb-apply.h"

FbModel *
fb_model_load_script (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (FbScript) script = fb_script_load (file, name, error);
  g_autoptr (FbModel) model = fb_model_new ();

  if (script == NULL)
    return NULL;
  for (guint first = 0; first < script->n_commands; first++)
    {
      guint n = fb_script_measure_edit (script, first);
      int line;
      g_autoptr (FbEdit) edit = fb_apply (model, script->commands + first, n, NULL, &line, error);

      if (edit == NULL)
        {
          g_prefix_error (error, "%s:%d: ", name, line);
          return NULL;
        }
      fb_edit_keep (edit);
      first += n;
    }
  return g_steal_pointer (&model);
}
