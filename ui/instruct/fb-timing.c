#include "ui/instruct/fb-timing.h"

#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "ui/operate/fb-event-text.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

enum
{
  NOW,
  AT_TIME,
  ON_PASSING,
  ON_CONDITION,
};

struct _FbTiming
{
  GObject parent_instance;

  FbSession *session;
  gint64 clock_us; /* of another plant than the session's, or -1 */
  GtkEditable *spans[FB_N_SPANS], *time, *tag, *limit, *condition;
  GtkDropDown *trigger, *way;
  GtkWidget *details[ON_CONDITION + 1];
};

G_DEFINE_FINAL_TYPE (FbTiming, fb_timing, G_TYPE_OBJECT)

static void
on_changed (FbTiming *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
on_trigger_chosen (FbTiming *self)
{
  for (guint i = AT_TIME; i <= ON_CONDITION; i++)
    gtk_widget_set_visible (self->details[i], i == gtk_drop_down_get_selected (self->trigger));
  on_changed (self);
}

static GtkEditable *
add_entry (FbTiming *self, GtkWidget *box, const char *name, const char *label, const char *placeholder)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "name", name, "placeholder-text", placeholder, "width-chars", 6,
                    "max-width-chars", 6, "hexpand", TRUE, "activates-default", TRUE, NULL);

  fb_name_control (entry, label);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), entry);
  return GTK_EDITABLE (entry);
}

static void
add_spans (FbTiming *self, FbQuestion *question)
{
  static const struct
  {
    const char *name, *label, *empty;
  } spans[FB_N_SPANS] = { { "delay", N_ ("Delay"), N_ ("None") },
                          { "ramp", N_ ("Ramp"), N_ ("None") },
                          { "duration", N_ ("Duration"), N_ ("Until cleared") } };
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL);

  gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
  for (FbSpan s = 0; s < FB_N_SPANS; s++)
    {
      GtkWidget *box = fb_add_box (line, GTK_ORIENTATION_VERTICAL, 2, NULL);

      fb_add_label (box, _ (spans[s].label), "caption");
      self->spans[s] = add_entry (self, box, spans[s].name, _ (spans[s].label), _ (spans[s].empty));
      gtk_widget_set_tooltip_text (box, _ ("Seconds, or such as 2min or 1:30"));
    }
  fb_question_add (question, _ ("Course"), line);
}

static gint64
get_now_us (FbTiming *self)
{
  return self->clock_us >= 0 ? self->clock_us : fb_session_get_status (self->session)->time_us;
}

static void
propose_time (FbTiming *self)
{
  g_autofree char *soon =
      fb_format_clock ((get_now_us (self) / G_TIME_SPAN_MINUTE + 2) * G_TIME_SPAN_MINUTE, 0);

  gtk_editable_set_text (self->time, soon);
}

static void
add_trigger (FbTiming *self, FbQuestion *question)
{
  const char *triggers[] = { _ ("Now"), _ ("At a Time"), _ ("When a Tag Passes a Value"),
                             _ ("When a Condition Holds"), NULL };
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, NULL);

  self->trigger = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (triggers));
  self->way = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (
      (const char *[]){ C_ ("trigger", "above"), C_ ("trigger", "below"), NULL }));
  gtk_widget_set_name (GTK_WIDGET (self->way), "way");
  fb_name_control (self->trigger, _ ("Trigger"));
  fb_name_control (self->way, _ ("Above or Below"));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->trigger));
  for (int i = AT_TIME; i <= ON_CONDITION; i++)
    self->details[i] = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->time = add_entry (self, self->details[AT_TIME], "time", _ ("Time on the Simulation Clock"), NULL);
  propose_time (self);
  self->tag = add_entry (self, self->details[ON_PASSING], "watched", _ ("Tag"), _ ("Tag"));
  gtk_box_append (GTK_BOX (self->details[ON_PASSING]), GTK_WIDGET (self->way));
  self->limit = add_entry (self, self->details[ON_PASSING], "limit", _ ("Value"), _ ("Value"));
  self->condition = add_entry (self, self->details[ON_CONDITION], "condition", _ ("Condition"),
                               _ ("Such as 'LT-101' > 1.8 && RUNNING"));
  g_signal_connect_object (self->trigger, "notify::selected", G_CALLBACK (on_trigger_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->way, "notify::selected", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  on_trigger_chosen (self);
  fb_question_add (question, _ ("Trigger"), box);
}

FbTiming *
fb_timing_add (FbQuestion *question, FbSession *session)
{
  FbTiming *self = g_object_new (FB_TYPE_TIMING, NULL);

  self->session = session;
  self->clock_us = -1;
  g_object_set_data_full (G_OBJECT (question), "fb-timing", self, g_object_unref);
  add_spans (self, question);
  add_trigger (self, question);
  return self;
}

void
fb_timing_set_clock (FbQuestion *question, gint64 time_us)
{
  FbTiming *self = g_object_get_data (G_OBJECT (question), "fb-timing");

  self->clock_us = time_us;
  propose_time (self);
}

void
fb_timing_offer (FbTiming *self, FbSpan span, gboolean is_offered)
{
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->spans[span])), is_offered);
}

void
fb_timing_set_span (FbTiming *self, FbSpan span, gint64 span_us)
{
  g_autofree char *seconds = fb_format_entry ((double) span_us / G_USEC_PER_SEC);
  g_autofree char *text = g_strconcat (seconds, "s", NULL);

  gtk_editable_set_text (self->spans[span], span_us > 0 ? text : "");
}

static gboolean
read_span (FbTiming *self, FbSpan span, gint64 *span_us, GError **error)
{
  g_autofree char *text = fb_question_dup_answer (self->spans[span]);

  *span_us = 0;
  return !*text || !gtk_widget_is_sensitive (GTK_WIDGET (self->spans[span])) ||
         fb_read_clock (text, span_us, error);
}

gint64
fb_timing_get_span_us (FbTiming *self, FbSpan span)
{
  gint64 span_us;

  return read_span (self, span, &span_us, NULL) ? span_us : 0;
}

static gboolean
append_time (FbTiming *self, GString *text, GError **error)
{
  g_autofree char *typed = fb_question_dup_answer (self->time);
  char buffer[FB_NUMBER_SIZE];
  gint64 time_us;

  if (!fb_read_clock (typed, &time_us, error))
    return FALSE;
  if (time_us < get_now_us (self))
    return fb_refuse (error, _ ("The clock is past %s. Give a later time, or choose Now."), typed);
  g_string_append_printf (text, "at %s ", fb_format_duration (buffer, time_us));
  return TRUE;
}

static char *
dup_passing (FbTiming *self, GError **error)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autofree char *tag = fb_question_dup_answer (self->tag), *limit = fb_question_dup_answer (self->limit);
  g_autofree char *word = NULL;
  char buffer[FB_NUMBER_SIZE];
  FbRef variable;
  double value;

  if (!*tag || !*limit)
    {
      fb_refuse (error, _ ("The trigger needs a tag, and the value that it is to pass."));
      return NULL;
    }
  if (!fb_model_resolve (model, tag, &variable, error) || !(word = fb_entry_to_word (limit, error)) ||
      !fb_read_number (tag, word, FALSE, &value, error))
    return NULL;
  return g_strdup_printf ("'%s' %s %s", tag, gtk_drop_down_get_selected (self->way) == 0 ? ">" : "<",
                          fb_format_number (buffer, value));
}

static gboolean
append_trigger (FbTiming *self, GString *text, GError **error)
{
  guint trigger = gtk_drop_down_get_selected (self->trigger);
  g_autofree char *condition = NULL;

  if (trigger == NOW || trigger == AT_TIME)
    return trigger == NOW || append_time (self, text, error);
  condition = trigger == ON_PASSING ? dup_passing (self, error) : fb_question_dup_answer (self->condition);
  if (!condition)
    return FALSE;
  if (!*condition)
    return fb_refuse (error, _ ("The trigger needs a condition. Write one, or choose Now."));
  fb_append_word (g_string_append (text, "when "), condition);
  g_string_append_c (text, ' ');
  return TRUE;
}

char *
fb_timing_wrap (FbTiming *self, const char *command, GError **error)
{
  static const char *const keys[FB_N_SPANS] = { "delay", "ramp", "for" };
  g_autoptr (GString) text = g_string_new (NULL);

  if (!append_trigger (self, text, error))
    return NULL;
  g_string_append (text, command);
  for (FbSpan s = 0; s < FB_N_SPANS; s++)
    {
      gint64 span_us;

      if (!read_span (self, s, &span_us, error))
        return NULL;
      if (span_us > 0)
        fb_append_duration (text, keys[s], span_us);
    }
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static void
fb_timing_class_init (FbTimingClass *klass)
{
  g_signal_new ("changed", FB_TYPE_TIMING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_timing_init (FbTiming *self)
{
}
