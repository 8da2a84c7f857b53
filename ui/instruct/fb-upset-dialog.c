#include "ui/instruct/fb-upset-dialog.h"

#include "canvas/fb-truths.h"
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "ui/instruct/fb-timing.h"
#include "ui/instruct/fb-upset-sketch.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

/* The override, and then each FbFailKind. A bool has only the first three. */
static const struct
{
  const char *title, *meaning;
} kinds[] = {
  { N_ ("Override"), N_ ("Every reader sees the value, at once, until it is cleared.") },
  { N_ ("Stuck"), N_ ("It keeps the value that it has when the malfunction begins.") },
  { N_ ("Fail to a Value"), N_ ("It goes to the value, and stays there.") },
  { N_ ("Bias"), N_ ("The value is added to it.") },
  { N_ ("Gain"), N_ ("It is multiplied by the value.") },
  { N_ ("Drift"), N_ ("It moves away from the truth, by the value in each second.") },
  { N_ ("Noise"), N_ ("Noise is added, with the value as its standard deviation.") },
};

typedef struct
{
  FbSession *session;
  FbRef variable;
  FbType type;
  char *unit;
  double range; /* or NAN */
  FbWatch *watch;
  gboolean is_proposing; /* the value is not the user's own */

  FbQuestion *question;
  GtkDropDown *kind, *state;
  GtkEditable *value;
  GtkWidget *value_line, *unit_label, *reading, *sketch, *meaning;
  FbTiming *timing;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  g_object_unref (self->session);
  g_free (self->unit);
  g_free (self);
}

static FbAction
get_kind (Dialog *self)
{
  guint index = gtk_drop_down_get_selected (self->kind);

  return index == 0 ? (FbAction){ FB_ACTION_OVERRIDE, .fail = FB_FAIL_TO }
                    : (FbAction){ FB_ACTION_FAIL, .fail = (FbFailKind) (index - 1) };
}

static double
get_now (Dialog *self)
{
  return fb_session_read (self->session, self->variable).value;
}

static double
get_range (Dialog *self)
{
  return isfinite (self->range) && self->range > 0 ? self->range : MAX (fabs (get_now (self)), 1);
}

static gboolean
read_value (Dialog *self, double *value, GError **error)
{
  g_autofree char *typed = NULL, *word = NULL;

  if (self->type == FB_BOOL)
    {
      *value = gtk_drop_down_get_selected (self->state);
      return TRUE;
    }
  if (!*(typed = fb_question_dup_answer (self->value)))
    return fb_refuse (error, _ ("This kind needs a value. Type a number."));
  return (word = fb_entry_to_word (typed, error)) &&
         fb_read_number (_ ("Value"), word, fb_unit_takes_duration (self->unit), value, error);
}

static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Dialog *self = data;
  FbAction upset = get_kind (self);
  g_autofree char *tag = fb_model_dup_tag (model, self->variable), *command = NULL;
  char number[FB_NUMBER_SIZE];

  if (!tag)
    fb_refuse (error, _ ("This variable has been deleted."));
  if (!tag || (upset.fail != FB_FAIL_STUCK && !read_value (self, &upset.value, error)))
    return NULL;
  fb_format_number (number, upset.value);
  command = upset.kind == FB_ACTION_OVERRIDE ? g_strdup_printf ("override %s %s", tag, number)
            : upset.fail == FB_FAIL_STUCK
                ? g_strdup_printf ("fail %s stuck", tag)
                : g_strdup_printf ("fail %s %s value=%s", tag, fb_fail_names[upset.fail], number);
  return fb_timing_wrap (self->timing, command, error);
}

static void
draw_sketch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  Dialog *self = data;
  FbAction upset = get_kind (self);

  if (upset.fail != FB_FAIL_STUCK && !read_value (self, &upset.value, NULL))
    upset.value = NAN;
  upset.delay_us = fb_timing_get_span_us (self->timing, FB_SPAN_DELAY);
  upset.ramp_us = fb_timing_get_span_us (self->timing, FB_SPAN_RAMP);
  upset.for_us = fb_timing_get_span_us (self->timing, FB_SPAN_DURATION);
  fb_upset_sketch_draw (cr, width, height, fb_get_look (GTK_WIDGET (area), FALSE).dark, &upset,
                        get_now (self), get_range (self), self->type == FB_BOOL);
}

static void
on_changed (FbQuestion *question)
{
  fb_question_refuse (question, NULL);
  gtk_widget_queue_draw (((Dialog *) fb_question_get_data (question))->sketch);
}

static void
on_value_typed (FbQuestion *question)
{
  ((Dialog *) fb_question_get_data (question))->is_proposing = FALSE;
  on_changed (question);
}

/* A size that shows on the variable's range, with four digits at most. */
static void
propose_value (Dialog *self)
{
  double range = get_range (self), now = get_now (self);
  const double values[] = { [FB_FAIL_TO] = now,
                            [FB_FAIL_BIAS] = range / 10,
                            [FB_FAIL_GAIN] = 1.2,
                            [FB_FAIL_DRIFT] = range / 500,
                            [FB_FAIL_NOISE] = range / 50 };
  double scale = pow (10, 3 - floor (log10 (range))), value = values[get_kind (self).fail];
  g_autofree char *text =
      fb_format_entry (get_kind (self).fail == FB_FAIL_GAIN ? value : round (value * scale) / scale + 0.0);

  if (self->type == FB_BOOL)
    gtk_drop_down_set_selected (self->state, now == 0);
  else
    gtk_editable_set_text (self->value, get_kind (self).fail == FB_FAIL_STUCK ? "" : text);
  self->is_proposing = TRUE;
}

static void
on_kind_chosen (FbQuestion *question)
{
  Dialog *self = fb_question_get_data (question);
  FbAction upset = get_kind (self);
  gboolean fails = upset.kind == FB_ACTION_FAIL;
  g_autofree char *rate = g_strdup_printf (_ ("%s a second"), self->unit ? self->unit : "");

  gtk_widget_set_sensitive (self->value_line, upset.fail != FB_FAIL_STUCK);
  fb_show_remark (self->unit_label, upset.fail == FB_FAIL_GAIN    ? "×"
                                    : upset.fail == FB_FAIL_DRIFT ? g_strstrip (rate)
                                                                  : self->unit);
  fb_timing_offer (self->timing, FB_SPAN_DELAY, fails);
  fb_timing_offer (self->timing, FB_SPAN_DURATION, fails);
  fb_timing_offer (self->timing, FB_SPAN_RAMP,
                   fails && self->type != FB_BOOL && upset.fail != FB_FAIL_STUCK &&
                       upset.fail != FB_FAIL_DRIFT);
  fb_show_text (self->meaning, _ (kinds[gtk_drop_down_get_selected (self->kind)].meaning));
  if (self->is_proposing)
    propose_value (self);
  on_changed (question);
}

/* The proposal waits for the first reading, and does not follow the later ones. */
static void
on_reading (gpointer data)
{
  Dialog *self = data;
  FbReading reading = fb_session_read (self->session, self->variable);
  g_autofree char *text =
      fb_format_in_range (reading, &(FbVariableInfo){ self->type, .high = self->range, .unit = self->unit });

  if (reading.quality & FB_QUALITY_UNKNOWN)
    return;
  if (self->is_proposing && !*gtk_label_get_text (GTK_LABEL (self->reading)))
    {
      propose_value (self);
      if (self->value)
        gtk_editable_select_region (self->value, 0, -1);
    }
  fb_show_text (self->reading, text);
}

static void
stop_watching (Dialog *self)
{
  g_clear_pointer (&self->watch, fb_watch_free);
}

static void
add_head (Dialog *self, const char *desc)
{
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 12, NULL);

  g_object_set (fb_add_label (line, desc ? desc : _ ("Present value"), "dim-label"), "hexpand", TRUE,
                "max-width-chars", 1, NULL);
  self->reading = fb_add_label (line, NULL, "heading numeric");
  fb_question_add (self->question, NULL, line);
}

static void
add_fields (Dialog *self, gboolean overrides)
{
  GtkStringList *titles = gtk_string_list_new (NULL);
  gboolean is_bool = self->type == FB_BOOL;
  GtkWidget *control;

  for (guint i = 0; i < (is_bool ? 2 + FB_FAIL_TO : G_N_ELEMENTS (kinds)); i++)
    gtk_string_list_append (titles, _ (kinds[i].title));
  self->kind = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (titles), NULL));
  gtk_drop_down_set_selected (self->kind, overrides ? 0 : 1 + FB_FAIL_TO);
  fb_name_control (self->kind, _ ("Kind"));
  fb_question_add (self->question, _ ("Kind"), g_object_new (ADW_TYPE_BIN, "child", self->kind, NULL));

  control = is_bool ? gtk_drop_down_new_from_strings ((const char *[]){ _ ("false"), _ ("true"), NULL })
                    : g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
  self->state = is_bool ? GTK_DROP_DOWN (control) : NULL;
  self->value = is_bool ? NULL : GTK_EDITABLE (control);
  self->value_line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL);
  gtk_widget_set_hexpand (control, TRUE);
  fb_name_control (control, _ ("Value"));
  gtk_box_append (GTK_BOX (self->value_line), control);
  self->unit_label = fb_add_label (self->value_line, NULL, NULL);
  fb_question_add (self->question, _ ("Value"), self->value_line);
  gtk_widget_grab_focus (control);

  self->timing = fb_timing_add (self->question, self->session);
  g_signal_connect_object (self->kind, "notify::selected", G_CALLBACK (on_kind_chosen), self->question,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, is_bool ? "notify::selected" : "changed", G_CALLBACK (on_value_typed),
                           self->question, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->timing, "changed", G_CALLBACK (on_changed), self->question,
                           G_CONNECT_SWAPPED);
}

FbQuestion *
fb_upset_dialog_present (GtkWindow *parent, FbSession *session, FbRef variable, gboolean overrides)
{
  g_autofree char *tag = fb_model_dup_tag (fb_session_get_model (session), variable);
  Dialog *self = g_new0 (Dialog, 1);
  FbVariableInfo info;

  fb_model_describe (fb_session_get_model (session), variable, &info);
  *self = (Dialog){ g_object_ref (session), variable, info.type, g_strdup (info.unit), info.high - info.low,
                    .is_proposing = TRUE };
  self->question = fb_question_new (parent, tag, _ ("_Apply"), self, dialog_free);
  add_head (self, info.desc);
  add_fields (self, overrides);
  self->sketch = fb_drawing_new (440, 110, draw_sketch, self);
  gtk_widget_add_css_class (self->sketch, "upset-sketch");
  fb_question_add (self->question, NULL, self->sketch);
  self->meaning = GTK_WIDGET (fb_question_add_hint (self->question, NULL));
  fb_question_submit (self->question, session, build);

  self->watch = fb_session_watch (session, on_reading, NULL, self);
  fb_watch_set_variables (self->watch, &variable, 1);
  g_signal_connect_swapped (self->question, "unrealize", G_CALLBACK (stop_watching), self);
  on_kind_chosen (self->question);
  on_reading (self);
  gtk_window_present (GTK_WINDOW (self->question));
  return self->question;
}
