#include "tests/widgets-lib/fb-plant-rig.h"

FbSession *
fb_plant_open (const char *path, const char *script)
{
  g_autoptr (GFile) project = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;

  if (script != NULL)
    fb_local_session_create (project, NULL, NULL, fb_keep_result, &result);
  else
    fb_local_session_open (project, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_local_session_open_finish (result, &error);
  g_assert_no_error (error);
  if (script != NULL)
    fb_submit (session, script);
  return session;
}

static void
ignore (gboolean renewed, gpointer user_data)
{
}

FbPens *
fb_plant_make_pens (FbSession *session, const char *tags)
{
  g_auto (GStrv) words = g_strsplit (tags, " ", FB_MAX_PENS);
  FbPens *pens = fb_pens_new (session, ignore, NULL);
  FbRef variables[FB_MAX_PENS];

  for (int i = 0; words[i] != NULL; i++)
    g_assert_true (fb_model_resolve (fb_session_get_model (session), words[i], &variables[i], NULL));
  fb_pens_set_variables (pens, variables, (int) g_strv_length (words));
  WAIT_UNTIL (!fb_pens_is_loading (pens));
  return pens;
}
