#include "ui/fb-question.h"

struct _FbQuestion
{
  AdwWindow parent_instance;

  GtkButton *accept;
  GtkGrid *lines;
  GtkLabel *refusal;
  int n_lines;

  gpointer data;
  GDestroyNotify destroy;
  FbSession *session;
  FbBuildFunc build;
};

G_DEFINE_FINAL_TYPE (FbQuestion, fb_question, ADW_TYPE_WINDOW)

static guint accepted_signal, submitted_signal;

/* It may have been cancelled while it waited its turn. */
static char *
build_edit (const FbModel *model, gpointer data, GError **error)
{
  FbQuestion *self = data;

  return gtk_widget_get_visible (GTK_WIDGET (self)) ? self->build (model, self->data, error) : NULL;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbQuestion) self = data;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept), TRUE);
  if (error)
    fb_question_refuse (self, error->message);
  else
    {
      g_signal_emit (self, submitted_signal, 0);
      gtk_window_destroy (GTK_WINDOW (self));
    }
}

static void
on_accept_clicked (FbQuestion *self)
{
  if (!self->session)
    {
      g_signal_emit (self, accepted_signal, 0);
      return;
    }
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept), FALSE);
  fb_session_submit_built (self->session, build_edit, FB_SUBMIT_NONE, on_answered, g_object_ref (self));
}

static void
fb_question_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_QUESTION);
  G_OBJECT_CLASS (fb_question_parent_class)->dispose (object);
}

static void
fb_question_finalize (GObject *object)
{
  FbQuestion *self = FB_QUESTION (object);

  if (self->destroy)
    self->destroy (self->data);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (fb_question_parent_class)->finalize (object);
}

static void
fb_question_class_init (FbQuestionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_question_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_question_finalize;
  accepted_signal =
      g_signal_new ("accepted", FB_TYPE_QUESTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  submitted_signal =
      g_signal_new ("submitted", FB_TYPE_QUESTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-question.ui");
  gtk_widget_class_bind_template_child (widget_class, FbQuestion, accept);
  gtk_widget_class_bind_template_child (widget_class, FbQuestion, lines);
  gtk_widget_class_bind_template_child (widget_class, FbQuestion, refusal);
  gtk_widget_class_bind_template_callback (widget_class, on_accept_clicked);
}

static void
fb_question_init (FbQuestion *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

FbQuestion *
fb_question_new (GtkWindow *parent, const char *title, const char *verb, gpointer data,
                 GDestroyNotify destroy)
{
  FbQuestion *self = g_object_new (FB_TYPE_QUESTION, "transient-for", parent, "title", title, NULL);

  gtk_button_set_label (self->accept, verb);
  self->data = data;
  self->destroy = destroy;
  return self;
}

gpointer
fb_question_get_data (FbQuestion *self)
{
  return self->data;
}

void
fb_question_add (FbQuestion *self, const char *label, GtkWidget *widget)
{
  int line = self->n_lines++;

  gtk_widget_set_hexpand (widget, TRUE);
  gtk_grid_attach (self->lines, widget, label ? 1 : 0, line, label ? 1 : 2, 1);
  if (!label)
    return;
  gtk_grid_attach (self->lines, g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL), 0, line,
                   1, 1);
  gtk_widget_set_name (widget, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  if (!gtk_window_get_focus (GTK_WINDOW (self)))
    gtk_widget_grab_focus (widget);
}

GtkEditable *
fb_question_add_entry (FbQuestion *self, const char *label, const char *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text ? text : "", "activates-default", TRUE, NULL);

  g_object_set_data_full (G_OBJECT (entry), "fb-offered", g_strdup (text ? text : ""), g_free);
  fb_question_add (self, label, entry);
  return GTK_EDITABLE (entry);
}

GtkLabel *
fb_question_add_hint (FbQuestion *self, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "width-chars", 50, "max-width-chars", 50, NULL);

  gtk_widget_add_css_class (label, "hint");
  fb_question_add (self, NULL, label);
  return GTK_LABEL (label);
}

char *
fb_question_dup_answer (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

gboolean
fb_question_is_changed (GtkEditable *entry)
{
  g_autofree char *answer = fb_question_dup_answer (entry);

  return g_strcmp0 (answer, g_object_get_data (G_OBJECT (entry), "fb-offered")) != 0;
}

void
fb_question_refuse (FbQuestion *self, const char *reason)
{
  gtk_label_set_text (self->refusal, reason ? reason : "");
  gtk_widget_set_visible (GTK_WIDGET (self->refusal), reason != NULL);
}

void
fb_question_submit (FbQuestion *self, FbSession *session, FbBuildFunc build)
{
  g_set_object (&self->session, session);
  self->build = build;
}

FbBuildFunc
fb_question_take_build (FbQuestion *self)
{
  g_clear_object (&self->session);
  return self->build;
}
