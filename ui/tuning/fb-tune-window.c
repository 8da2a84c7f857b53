#include "ui/tuning/fb-tune-window.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/common/fb-windows.h"
#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-form-parts.h"
#include "ui/tuning/fb-range-list.h"

#include <glib/gi18n-lib.h>

#define USUAL_TEST "advance 5min"

struct _FbTuneWindow
{
  FbTuneView parent_instance;

  GtkWidget *ranges, *loops, *seed;
  GtkDropDown *criterion;
  GtkTextBuffer *test;
};

G_DEFINE_FINAL_TYPE (FbTuneWindow, fb_tune_window, FB_TYPE_TUNE_VIEW)

static const char *
keep_field (GPtrArray *texts, GtkWidget *row, const char *name)
{
  g_ptr_array_add (texts, fb_dup_field (row, name));
  return texts->pdata[texts->len - 1];
}

static gboolean
read_loops (FbTuneWindow *self, GArray *loops, GPtrArray *texts, GError **error)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->loops); row;
       row = gtk_widget_get_next_sibling (row))
    {
      FbTuneLoop loop = { .weight = 1, .max_overshoot = INFINITY, .max_travel = INFINITY };

      loop.measured = keep_field (texts, row, "measured");
      loop.target = keep_field (texts, row, "target");
      loop.effort = keep_field (texts, row, "effort");
      if (*loop.measured == '\0' && *loop.target == '\0' && *loop.effort == '\0')
        continue;
      if (*loop.measured == '\0')
        {
          gtk_widget_grab_focus (fb_find_field (row, "measured"));
          return fb_refuse (error, _ ("Give each loop a measurement, or an error to make small."));
        }
      if (!fb_read_field (row, "weight", &loop.weight, error) ||
          !fb_read_field (row, "max-overshoot", &loop.max_overshoot, error) ||
          !fb_read_field (row, "max-travel", &loop.max_travel, error))
        return FALSE;
      g_array_append_val (loops, loop);
    }
  return loops->len > 0 || fb_refuse (error, _ ("Choose a measurement, or an error to make small."));
}

static GVariant *
make_request (FbSearchWindow *window, const char **kind, GError **error)
{
  FbTuneWindow *self = FB_TUNE_WINDOW (window);
  FbCriterion criterion = gtk_drop_down_get_selected (self->criterion);
  g_autoptr (GArray) ranges = fb_range_list_read (self->ranges, error);
  g_autoptr (GArray) loops = g_array_new (FALSE, FALSE, sizeof (FbTuneLoop));
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *cost = g_ascii_strup (fb_criterion_names[criterion], -1), *test = NULL;
  g_autofree char *cost_name = g_strdup_printf (_ ("Weighted %s"), cost);

  if (!ranges || !read_loops (self, loops, texts, error))
    return NULL;
  g_object_get (self->test, "text", &test, NULL);
  gtk_spin_button_update (GTK_SPIN_BUTTON (self->seed));
  fb_tune_view_name_cost (self, cost_name);
  *kind = FB_STUDY_TUNE;
  return fb_tune_request_encode (
      &(FbTuneRequest){ ranges, (const FbTuneLoop *) loops->data, loops->len, criterion, test,
                        (guint32) gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->seed)) });
}

/* ---- Going on from one PID ---- */

static void
propose_tag (GtkWidget *row, const char *field, const FbModel *model, const FbItem *pid, const char *port)
{
  g_autofree char *tag = fb_model_dup_tag (model, fb_pid_get_signal (model, pid, port));

  fb_set_field (row, field, tag);
}

/* The set-point test. */
static void
propose_test (FbTuneWindow *self, const FbModel *model, FbRef target, const FbTuneResult *found)
{
  const GArray *points = found->after.n_responses > 0 ? found->after.responses[0].target : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *tag = fb_model_dup_tag (model, target);
  char word[FB_NUMBER_SIZE];
  double stepped = NAN;
  FbVariableInfo info;

  for (guint i = 0; points && i < points->len; i++)
    if (g_array_index (points, FbTimedValue, i).time_us < found->load_us)
      stepped = g_array_index (points, FbTimedValue, i).value;
  if (isfinite (stepped))
    fb_format_number (word, fb_range_round (&(FbRange){ NULL, -INFINITY, INFINITY }, stepped, 6));
  if (!isfinite (stepped) || !fb_model_describe (model, target, &info))
    g_string_append_printf (text, "# %s\n", _ ("Move the set point or the load here"));
  else if (!info.writer.id)
    fb_append_assignment (text, tag, info.flags != 0, word);
  else
    {
      fb_append_word (g_string_append (text, "override "), tag);
      g_string_append_printf (text, " %s\n", word);
    }
  g_string_append_printf (text, "advance %s",
                          fb_format_duration (word, (found->load_us / G_USEC_PER_SEC + 1) * G_USEC_PER_SEC));
  gtk_text_buffer_set_text (self->test, text->str, -1);
}

void
fb_tune_window_propose (FbTuneWindow *self, const FbItem *pid, const FbTuneResult *found)
{
  const FbModel *model = fb_session_get_model (fb_search_window_get_parts (self)->session);
  GtkWidget *row;

  fb_rows_clear (self->loops);
  row = fb_rows_add (self->loops);
  propose_tag (row, "measured", model, pid, "pv");
  propose_tag (row, "target", model, pid, "sp");
  propose_tag (row, "effort", model, pid, "out");
  fb_search_window_advise (self, _ ("Nothing Tried Yet"),
                           _ ("The form is filled in for this loop. Change what you like, and click Tune."));
  if (!found)
    {
      fb_rows_clear (self->ranges);
      fb_rows_add (self->ranges);
      gtk_text_buffer_set_text (self->test, USUAL_TEST, -1);
      return;
    }
  fb_range_list_set (self->ranges, found->ranges);
  propose_test (self, model, fb_pid_get_signal (model, pid, "sp"), found);
}

/* ---- The form ---- */

static GtkWidget *
add_even_line (GtkWidget *box)
{
  GtkWidget *line = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 6, NULL);

  gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
  return line;
}

static void
fill_loop (GtkWidget *row, gpointer session)
{
  GtkWidget *line = add_even_line (row);

  fb_add_tag_field (line, "measured", _ ("Measurement or error"), session, FB_NAMES_TAGS);
  gtk_entry_set_placeholder_text (
      GTK_ENTRY (fb_add_tag_field (line, "target", _ ("Set point"), session, FB_NAMES_TAGS)), "0");
  line = add_even_line (row);
  gtk_entry_set_placeholder_text (
      GTK_ENTRY (fb_add_tag_field (line, "effort", _ ("Valve or other effort"), session, FB_NAMES_TAGS)),
      _ ("None"));
  fb_add_number_field (line, "weight", _ ("Weight"), "1");
  line = add_even_line (row);
  fb_add_number_field (line, "max-travel", _ ("Most travel"), _ ("No limit"));
  fb_add_number_field (line, "max-overshoot", _ ("Most overshoot, %"), _ ("No limit"));
  gtk_widget_set_margin_bottom (row, 4);
}

static void
add_test (FbTuneWindow *self, GtkWidget *form)
{
  GtkWidget *group = fb_add_box (form, GTK_ORIENTATION_VERTICAL, 6, NULL), *line;
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "name", "test", "monospace", TRUE, "accepts-tab", FALSE,
                                  "wrap-mode", GTK_WRAP_WORD_CHAR, "height-request", 64, NULL);

  fb_add_label (group, _ ("Test"), "heading");
  gtk_box_append (GTK_BOX (fb_add_field (group, "commands", _ ("Commands, from the plant as it is now"))),
                  view);
  fb_name_control (view, _ ("Commands of the test"));
  self->test = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  gtk_text_buffer_set_text (self->test, USUAL_TEST, -1);

  line = add_even_line (group);
  self->criterion = fb_add_choice_field (line, "criterion", _ ("Criterion"),
                                         (const char *[]){ _ ("IAE"), _ ("ISE"), _ ("ITAE"), NULL });
  self->seed = fb_add_count_field (line, "seed", _ ("Seed"), FB_TUNE_USUAL_SEED, G_MAXUINT32, 1);
}

static void
fb_tune_window_class_init (FbTuneWindowClass *klass)
{
  FB_SEARCH_WINDOW_CLASS (klass)->make_request = make_request;
}

static void
fb_tune_window_init (FbTuneWindow *self)
{
  gtk_window_set_hide_on_close (GTK_WINDOW (self), TRUE);
}

FbTuneWindow *
fb_tune_window_get (GtkWindow *parent, FbSession *session)
{
  FbTuneWindow *self = fb_find_transient (parent, FB_TYPE_TUNE_WINDOW);
  const FbSearchParts *parts;

  if (self)
    return self;
  self = fb_search_window_new (FB_TYPE_TUNE_WINDOW, parent, session, _ ("Tune Coefficients"), _ ("_Tune"));
  parts = fb_search_window_get_parts (self);
  self->ranges = fb_add_range_list (parts->form, session);
  self->loops =
      fb_add_rows (parts->form, "loop", _ ("Loops"), _ ("Add a Loop"), FB_TUNE_MAX_LOOPS, fill_loop, session);
  fb_rows_add (self->loops);
  add_test (self, parts->form);
  gtk_widget_set_visible (parts->side, TRUE);
  gtk_window_set_focus (GTK_WINDOW (self), fb_find_field (self->ranges, "tag"));
  fb_search_window_advise (self, _ ("Nothing Tried Yet"),
                           _ ("Choose what to vary and which loops to judge, and write a test that disturbs "
                              "them. Then click Tune."));
  return self;
}
