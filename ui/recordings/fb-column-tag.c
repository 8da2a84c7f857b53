#include "ui/recordings/fb-column-tag.h"

gboolean
fb_find_column_tag (const FbModel *model, const char *name, FbRef *variable)
{
  for (const char *joint = "-_"; *joint; joint++)
    {
      g_autofree char *tag = g_strdelimit (g_strdup (name), "-_ ", *joint);
      char *dot = strrchr (tag, '.');

      if (fb_model_resolve (model, name, variable, NULL) || fb_model_resolve (model, tag, variable, NULL))
        return TRUE;
      if (dot && g_ascii_strcasecmp (dot, ".pv") == 0)
        *dot = '\0';
      if (fb_model_resolve (model, tag, variable, NULL))
        return TRUE;
    }
  return FALSE;
}
