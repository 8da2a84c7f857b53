/* The actions that open Tune and Fit. */
#include "ui/fb-window-private.h"

#include "engine/model/fb-composite.h"
#include "ui/common/fb-windows.h"
#include "ui/tuning/fb-fit-window.h"
#include "ui/tuning/fb-pid-window.h"
#include "ui/tuning/fb-tune-window.h"

#include <glib/gi18n-lib.h>

/* The one item that is selected; inside an instance, its part. Else 0. */
static FbId
get_selected (FbWindow *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  FbPageView *view = fb_model_workspace_get_view (self->workspace);
  g_autoptr (GArray) ids = fb_page_view_dup_selection (view);
  FbId id = ids->len == 1 ? g_array_index (ids, FbId, 0) : 0,
       instance = fb_page_view_get_page (view).instance;

  return id && fb_model_get (model, instance) ? fb_model_map_into (model, instance, (FbRef){ id }).id : id;
}

static void
activate_tune_pid (GSimpleAction *action, GVariant *id, gpointer data)
{
  FbWindow *self = data;
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *item = fb_model_get (model, id ? g_variant_get_uint32 (id) : get_selected (self));

  if (fb_tune_find_pid (model, item))
    fb_pid_window_present (GTK_WINDOW (self), self->session, item);
  else
    fb_window_toast (self, _ ("Select one PID on a diagram first"));
}

static void
activate_tune (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (fb_tune_window_get (self, FB_WINDOW (self)->session)));
}

static FbFitWindow *
get_fit_window (FbWindow *self)
{
  return fb_fit_window_get (GTK_WINDOW (self), self->session, self->workspace);
}

static void
activate_fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FbFitWindow *window = get_fit_window (self);

  fb_fit_window_set_step_test (window, g_str_equal (g_action_get_name (G_ACTION (action)), "fit-step-test"));
  gtk_window_present (GTK_WINDOW (window));
}

static void
activate_fit_history (GSimpleAction *action, GVariant *stretch, gpointer self)
{
  const FbModel *model = fb_session_get_model (FB_WINDOW (self)->session);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autofree const char **tags = NULL;
  FbFitWindow *window = get_fit_window (self);
  gint64 from_us, to_us;
  FbRef variable;

  g_variant_get (stretch, "(^a&sxx)", &tags, &from_us, &to_us);
  for (guint i = 0; tags[i]; i++)
    if (fb_model_resolve (model, tags[i], &variable, NULL))
      g_array_append_val (variables, variable);
  gtk_window_present (GTK_WINDOW (window));
  fb_fit_window_read_history (window, (const FbRef *) variables->data, variables->len, from_us, to_us);
}

const GActionEntry fb_window_tuning_actions[] = {
  { "tune-pid", activate_tune_pid, "u" },
  { "tune-selected", activate_tune_pid },
  { "tune", activate_tune },
  { "fit", activate_fit },
  { "fit-step-test", activate_fit },
  { "fit-history", activate_fit_history, "(asxx)" },
  { NULL },
};

void
fb_window_close_tuning (FbWindow *self)
{
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_SEARCH_WINDOW);
}
