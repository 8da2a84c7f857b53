#include "ui/panes/fb-console-pane.h"

#include "engine/commands/fb-script.h"
#include "ui/panes/fb-console-help.h"
#include "ui/panes/fb-scroller.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define MOST_LINES 5000 /* in the transcript */
#define MOST_LINES_AT_ONCE 2000

struct _FbConsolePane
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkScrollbar *bar;
  GtkTextBuffer *transcript;
  GtkTextTag *command_tag, *refusal_tag, *remark_tag;
  GtkTextView *input;

  FbSession *session;
  GPtrArray *history; /* oldest first */
  guint recalled;     /* the index of what the input shows; the history's length for the draft */
  char *draft;
  FbWatch *watch;
  GArray *asked; /* of FbRef: variables whose values are to be shown when they come */
};

G_DEFINE_FINAL_TYPE (FbConsolePane, fb_console_pane, ADW_TYPE_BIN)

typedef struct
{
  FbConsolePane *pane;
  char *text;
} Submission;

static void
append_line (FbConsolePane *self, const char *text, gssize length, GtkTextTag *tag)
{
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (self->transcript, &end);
  if (!gtk_text_iter_is_start (&end))
    gtk_text_buffer_insert (self->transcript, &end, "\n", 1);
  gtk_text_buffer_insert_with_tags (self->transcript, &end, text, (int) length, tag, NULL);
}

static void
append (FbConsolePane *self, const char *text, GtkTextTag *tag)
{
  gssize length = (gssize) strlen (text) - g_str_has_suffix (text, "\n"), shown = length;
  int n_lines = 1, surplus;

  for (gssize i = 0; i < length; i++)
    if (text[i] == '\n' && n_lines++ == MOST_LINES_AT_ONCE)
      shown = i;
  append_line (self, text, shown, tag);

  if (shown < length)
    {
      int hidden = n_lines - MOST_LINES_AT_ONCE;
      g_autofree char *remark = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%d more line is not shown.", "%d more lines are not shown.", hidden),
          hidden);

      append_line (self, remark, -1, self->remark_tag);
    }

  surplus = gtk_text_buffer_get_line_count (self->transcript) - MOST_LINES;
  if (surplus > 0)
    {
      GtkTextIter start, end;

      gtk_text_buffer_get_start_iter (self->transcript, &start);
      gtk_text_buffer_get_iter_at_line (self->transcript, &end, surplus);
      gtk_text_buffer_delete (self->transcript, &start, &end);
    }
}

static char *
dup_input (FbConsolePane *self)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (self->input), "text", &text, NULL);

  return text;
}

static void
set_input (FbConsolePane *self, const char *text)
{
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->input), text, -1);
}

static void
refuse (FbConsolePane *self, const char *text, const char *reason)
{
  g_autofree char *refusal = g_strconcat ("✗ ", reason, NULL);

  append (self, refusal, self->refusal_tag);

  /* The input was cleared at once, for those who type ahead. What they have typed since stays. It comes
   * back selected, so that it can be mended or typed over. */
  if (gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (self->input)) == 0)
    {
      set_input (self, text);
      g_signal_emit_by_name (self->input, "select-all", TRUE);
    }
}

static void
show_asked (gpointer user_data)
{
  FbConsolePane *self = user_data;
  const FbModel *model = fb_session_get_model (self->session);

  for (; self->asked->len > 0; g_array_remove_index (self->asked, 0))
    {
      FbRef variable = g_array_index (self->asked, FbRef, 0);
      FbReading reading = fb_session_read (self->session, variable);
      g_autofree char *tag = fb_model_dup_tag (model, variable);
      g_autofree char *value = NULL, *line = NULL;
      FbVariableInfo info;

      if (!fb_model_describe (model, variable, &info))
        continue;
      if (reading.quality & FB_QUALITY_UNKNOWN)
        break;
      value = fb_format_reading (reading, info.type, info.unit);
      line = g_strdup_printf ("%s = %s", tag, value);
      append (self, line, NULL);
    }
  fb_watch_set_variables (self->watch, (FbRef *) self->asked->data, self->asked->len);
}

static gboolean
is_verb (const char *word)
{
  for (FbVerb verb = 0; verb < FB_N_VERBS; verb++)
    if (g_ascii_strcasecmp (word, fb_verb_get_name (verb)) == 0)
      return TRUE;
  return FALSE;
}

/* A word by itself asks for a value: a variable's, or those of a module's outputs. */
static char *
ask_for_value (const FbModel *model, gpointer user_data, GError **error)
{
  Submission *submission = user_data;
  FbConsolePane *self = submission->pane;
  const FbItem *item = fb_model_find (model, submission->text);
  FbRef variable = { 0 };

  /* It is most likely a mistyped command, and the engine knows which. */
  if (item == NULL && g_regex_match_simple ("^[a-z]+$", submission->text, 0, 0))
    return g_strdup (submission->text);
  if (self->watch == NULL || ((item == NULL || item->kind != FB_ITEM_MODULE) &&
                              !fb_model_resolve (model, submission->text, &variable, error)))
    return NULL;
  if ((item != NULL ? item : fb_model_get (model, variable.id))->scope == FB_SCOPE_MEMBER)
    {
      fb_refuse (error, _ ("“%s” belongs to a definition, and has no value. Name it in an instance."),
                 submission->text);
      return NULL;
    }

  if (item == NULL || item->kind != FB_ITEM_MODULE)
    g_array_append_val (self->asked, variable);
  else
    for (int p = 0; p < item->n_bindings; p++)
      if (item->module.shape->ports[p].role == FB_OUTPUT)
        g_array_append_vals (self->asked, (FbRef[]){ fb_module_get_variable (item, p) }, 1);
  show_asked (self);
  return NULL;
}

/* It waits its turn, so that answers come in the order of the entries. */
static char *
answer_help (const FbModel *model, gpointer user_data, GError **error)
{
  Submission *submission = user_data;
  g_autofree char *topic = g_strstrip (g_strdup (submission->text + strlen ("help")));
  g_autofree char *help = fb_console_dup_help (model, topic);

  if (help == NULL)
    fb_refuse (error, _ ("“%s” is neither a command nor an algorithm. Type “help” by itself for a list."),
               topic);
  else if (submission->pane->watch != NULL)
    append (submission->pane, help, NULL);
  return NULL;
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autofree Submission *submission = user_data;
  g_autoptr (FbConsolePane) self = submission->pane;
  g_autofree char *text = submission->text;
  g_autofree char *output = NULL;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, &output, &error);
  if (output != NULL && *output != '\0')
    {
      append (self, output, NULL);
      if (error == NULL && strchr (g_strchomp (output), '\n') == NULL)
        append (self, _ ("For rows, put “advance” on a further line of the same entry (Shift+Enter)."),
                self->remark_tag);
    }

  if (error != NULL)
    refuse (self, text, error->message);
}

static void
submit (FbConsolePane *self)
{
  g_autofree char *text = g_strstrip (dup_input (self));
  g_autoptr (GString) echo = g_string_new (text);
  Submission *submission;

  if (*text == '\0')
    return;

  if (self->history->len == 0 || !g_str_equal (self->history->pdata[self->history->len - 1], text))
    g_ptr_array_add (self->history, g_strdup (text));
  self->recalled = self->history->len;

  g_string_prepend (echo, "› ");
  g_string_replace (echo, "\n", "\n  ", 0);
  append (self, echo->str, self->command_tag);
  fb_scroller_go_to_end (self->scroller);
  set_input (self, "");

  submission = g_new (Submission, 1);
  *submission = (Submission){ g_object_ref (self), g_strdup (text) };
  if (g_regex_match_simple ("^help(\\s|$)", text, G_REGEX_CASELESS, 0))
    fb_session_submit_built (self->session, answer_help, FB_SUBMIT_NONE, on_submitted, submission);
  else if (g_regex_match_simple ("^[^\\s#]+$", text, 0, 0) && !is_verb (text))
    fb_session_submit_built (self->session, ask_for_value, FB_SUBMIT_NONE, on_submitted, submission);
  else
    fb_session_submit (self->session, text, FB_SUBMIT_NONE, on_submitted, submission);
}

/* Returns FALSE where the key should move between the input's own lines. */
static gboolean
recall (FbConsolePane *self, gboolean older)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->input);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  if (gtk_text_iter_get_line (&cursor) != (older ? 0 : gtk_text_buffer_get_line_count (buffer) - 1))
    return FALSE;
  if (self->recalled == (older ? 0 : self->history->len))
    return TRUE;

  if (self->recalled == self->history->len)
    {
      g_free (self->draft);
      self->draft = dup_input (self);
    }
  self->recalled = older ? self->recalled - 1 : self->recalled + 1;
  set_input (self, self->recalled < self->history->len ? self->history->pdata[self->recalled] : self->draft);

  return TRUE;
}

static gboolean
on_key_pressed (FbConsolePane *self, guint key, guint code, GdkModifierType state,
                GtkEventController *controller)
{
  gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;

  if ((state & gtk_accelerator_get_default_mod_mask ()) != 0 ||
      !(enter || key == GDK_KEY_Up || key == GDK_KEY_Down))
    return GDK_EVENT_PROPAGATE;

  /* An input method uses these keys to choose among its candidates. */
  if (gtk_text_view_im_context_filter_keypress (self->input,
                                                gtk_event_controller_get_current_event (controller)))
    return GDK_EVENT_STOP;
  if (!enter)
    return recall (self, key == GDK_KEY_Up);

  submit (self);

  return GDK_EVENT_STOP;
}

/* A text tag cannot take its colour from the style sheet. */
static void
on_dark_changed (FbConsolePane *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  g_object_set (self->refusal_tag, "foreground", dark ? "#ff7b63" : "#c01c28", NULL);
  g_object_set (self->remark_tag, "foreground", dark ? "#a0a0a0" : "#6e6e6e", NULL);
}

GtkWidget *
fb_console_pane_new (FbSession *session)
{
  FbConsolePane *self = g_object_new (FB_TYPE_CONSOLE_PANE, NULL);

  self->session = g_object_ref (session);
  self->watch = fb_session_watch (session, show_asked, NULL, self);

  return GTK_WIDGET (self);
}

static gboolean
fb_console_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_CONSOLE_PANE (widget)->input));
}

static void
fb_console_pane_dispose (GObject *object)
{
  FbConsolePane *self = FB_CONSOLE_PANE (object);

  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->asked, g_array_unref);
  g_clear_object (&self->session);
  g_clear_pointer (&self->history, g_ptr_array_unref);
  g_clear_pointer (&self->draft, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_CONSOLE_PANE);
  G_OBJECT_CLASS (fb_console_pane_parent_class)->dispose (object);
}

static void
fb_console_pane_class_init (FbConsolePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_console_pane_dispose;
  widget_class->grab_focus = fb_console_pane_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/panes/fb-console-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FbConsolePane, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbConsolePane, bar);
  gtk_widget_class_bind_template_child (widget_class, FbConsolePane, transcript);
  gtk_widget_class_bind_template_child (widget_class, FbConsolePane, input);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
fb_console_pane_init (FbConsolePane *self)
{
  self->history = g_ptr_array_new_with_free_func (g_free);
  self->asked = g_array_new (FALSE, FALSE, sizeof (FbRef));
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_scroller_follow_end (self->scroller);
  fb_scroller_use_bar (self->scroller, self->bar);

  self->command_tag = gtk_text_buffer_create_tag (self->transcript, NULL, "weight", PANGO_WEIGHT_BOLD, NULL);
  self->refusal_tag = gtk_text_buffer_create_tag (self->transcript, NULL, NULL);
  self->remark_tag = gtk_text_buffer_create_tag (self->transcript, NULL, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (on_dark_changed),
                           self, G_CONNECT_SWAPPED);
  on_dark_changed (self);

  append (self,
          _ ("Type a command, such as “module L Lag tau=5”, “set L.k 2” or “advance 10s”; a tag, for its "
             "value; or “help”.\n"
             "Up and Down recall earlier commands. Shift+Enter starts another line."),
          self->remark_tag);
}
