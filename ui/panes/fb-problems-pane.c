#include "ui/panes/fb-problems-pane.h"

struct _FbProblemsPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkStringList *texts; /* in the order of the session's problems */

  FbSession *session;
};

G_DEFINE_FINAL_TYPE (FbProblemsPane, fb_problems_pane, ADW_TYPE_BIN)

static void
on_problems_changed (FbProblemsPane *self)
{
  const GArray *problems = fb_session_get_problems (self->session);
  g_autofree const char **texts = g_new0 (const char *, problems->len + 1);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->texts)), same = 0;

  for (guint i = 0; i < problems->len; i++)
    texts[i] = g_array_index (problems, FbProblem, i).text;

  /* Rows that stay keep the focus, and a click that is under way. */
  while (same < count && g_strcmp0 (texts[same], gtk_string_list_get_string (self->texts, same)) == 0)
    same++;
  gtk_string_list_splice (self->texts, same, count - same, texts + same);
  gtk_stack_set_visible_child_name (self->stack, problems->len > 0 ? "list" : "empty");
}

static void
on_activate (FbProblemsPane *self, guint position)
{
  const GArray *problems = fb_session_get_problems (self->session);
  FbId id = position < problems->len ? g_array_index (problems, FbProblem, position).item : 0;

  if (id != 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", id);
}

GtkWidget *
fb_problems_pane_new (FbSession *session)
{
  FbProblemsPane *self = g_object_new (FB_TYPE_PROBLEMS_PANE, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "problems-changed", G_CALLBACK (on_problems_changed), self,
                           G_CONNECT_SWAPPED);
  on_problems_changed (self);

  return GTK_WIDGET (self);
}

static void
fb_problems_pane_dispose (GObject *object)
{
  g_clear_object (&FB_PROBLEMS_PANE (object)->session);

  /* The bin must let go of its child first, or the template unparents it behind its back. */
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_PROBLEMS_PANE);
  G_OBJECT_CLASS (fb_problems_pane_parent_class)->dispose (object);
}

static void
fb_problems_pane_class_init (FbProblemsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_problems_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/panes/fb-problems-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FbProblemsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, FbProblemsPane, texts);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
fb_problems_pane_init (FbProblemsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
