#include "ui/instruct/fb-inject-dialog.h"

#include "canvas/fb-upset-text.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-training-keys.h"
#include "engine/sdk/fb-words.h"
#include "ui/instruct/fb-timing.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#define MOST_EFFECTS 8

typedef struct
{
  FbId id;
  GtkEditable *severity;
  FbTiming *timing;
} Dialog;

static gboolean
read_severity (GtkEditable *entry, double *severity, GError **error)
{
  g_autofree char *typed = fb_question_dup_answer (entry), *word = fb_entry_to_word (typed, error);

  return word && fb_read_number (_ ("Severity"), word, FALSE, severity, error) &&
         ((*severity >= 0 && *severity <= 100) ||
          fb_refuse (error, _ ("“%s” is no severity. Give a number from 0 to 100."), typed));
}

static char *
build (const FbModel *model, gpointer data, GError **error)
{
  const Dialog *self = data;
  const FbItem *item = fb_model_get (model, self->id);
  g_autoptr (GString) command = g_string_new ("inject ");
  double severity;

  if (!item)
    fb_refuse (error, _ ("This malfunction has been deleted."));
  if (!item || !read_severity (self->severity, &severity, error))
    return NULL;
  fb_append_number (g_string_append (command, item->name), "severity", severity);

  /* With no word on it, the ramp would be the preset that the user has taken away. */
  if (fb_timing_get_span_us (self->timing, FB_SPAN_RAMP) == 0 && fb_training_get_us (item, "ramp") > 0)
    fb_append_duration (command, "ramp", 0);
  return fb_timing_wrap (self->timing, command->str, error);
}

static void
add_effects (FbQuestion *question, const FbModel *model, const FbItem *malfunction)
{
  g_autoptr (GString) text = g_string_new (_ ("At a severity of 100 %:"));
  int n = 0;

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_EFFECT, item));)
    if (item->parent == malfunction->id && n++ <= MOST_EFFECTS)
      {
        g_autofree char *words = fb_effect_tell (model, item);

        g_string_append_printf (text, "\n• %s", n > MOST_EFFECTS ? "…" : words);
      }
  fb_question_add_hint (question, n > 0 ? text->str : _ ("It has no effects yet. Edit it to add some."));
}

static void
on_slid (GtkRange *slider, GtkEditable *entry)
{
  g_autofree char *text = fb_format_entry (gtk_range_get_value (slider));

  gtk_editable_set_text (entry, text);
}

static void
on_typed (GtkEditable *entry, GtkRange *slider)
{
  double severity;

  g_signal_handlers_block_by_func (slider, on_slid, entry);
  if (read_severity (entry, &severity, NULL))
    gtk_range_set_value (slider, severity);
  g_signal_handlers_unblock_by_func (slider, on_slid, entry);
}

static void
add_severity (Dialog *self, FbQuestion *question, double preset)
{
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 100, 1);
  g_autofree char *text = fb_format_entry (preset);

  self->severity = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "xalign", 1.0,
                                 "activates-default", TRUE, NULL);
  g_object_set (slider, "hexpand", TRUE, "round-digits", 0, NULL);
  fb_name_control (slider, _ ("Severity"));
  fb_name_control (self->severity, _ ("Severity"));
  gtk_box_append (GTK_BOX (line), slider);
  gtk_box_append (GTK_BOX (line), GTK_WIDGET (self->severity));
  fb_add_label (line, "%", NULL);
  fb_question_add (question, _ ("Severity"), line);
  g_signal_connect_object (slider, "value-changed", G_CALLBACK (on_slid), self->severity, 0);
  g_signal_connect_object (self->severity, "changed", G_CALLBACK (on_typed), slider, 0);
  gtk_editable_set_text (self->severity, text);
  gtk_widget_grab_focus (GTK_WIDGET (self->severity));
}

FbQuestion *
fb_inject_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *malfunction)
{
  Dialog *self = g_new0 (Dialog, 1);
  FbQuestion *question =
      fb_question_new (parent, fb_training_get_title (malfunction), _ ("_Inject"), self, g_free);

  self->id = malfunction->id;
  add_severity (self, question, fb_training_get_number (malfunction, "severity"));
  self->timing = fb_timing_add (question, session);
  fb_timing_set_span (self->timing, FB_SPAN_RAMP, fb_training_get_us (malfunction, "ramp"));
  add_effects (question, fb_session_get_model (session), malfunction);
  fb_question_submit (question, session, build);
  gtk_window_present (GTK_WINDOW (question));
  return question;
}
