#include "ui/tuning/fb-tune-view.h"

#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-figures.h"
#include "ui/tuning/fb-response-chart.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbTuneResult *result;
  char *cost_name;
  double shown_cost; /* of the best trial so far */
} FbTuneViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbTuneView, fb_tune_view, FB_TYPE_SEARCH_WINDOW)

static FbTuneViewPrivate *
get_private (gpointer self)
{
  return fb_tune_view_get_instance_private (self);
}

static const FbTuneResponse *
get_response (const FbTuneRun *run, guint loop)
{
  static const FbTuneResponse none = { { NAN, NAN, NAN, NAN, NAN, NAN, NAN } };

  return loop < run->n_responses ? &run->responses[loop] : &none;
}

static void
add_chart (GtkWidget *box, const FbModel *model, const FbTuneResult *result, guint loop, const char *title,
           gint64 from_us, gint64 to_us)
{
  const FbTuneResponse *before = get_response (&result->before, loop);
  const FbTuneResponse *after = get_response (&result->after, loop);
  FbResponseChart *chart = fb_add_response_chart (box, title, from_us, to_us);

  fb_response_chart_add_lane (chart, fb_find_unit (model, result->measured[loop]));
  fb_response_chart_add_curve (chart, result->measured[loop], FB_CURVE_FOUND, after->measured);
  fb_response_chart_add_curve (chart, _ ("Before"), FB_CURVE_FORMER, before->measured);
  fb_response_chart_add_curve (chart, _ ("Set point"), FB_CURVE_TARGET,
                               after->target ? after->target : before->target);
  fb_response_chart_add_lane (chart, fb_find_unit (model, result->efforts[loop]));
  fb_response_chart_add_curve (chart, result->efforts[loop], FB_CURVE_FOUND, after->effort);
  fb_response_chart_add_curve (chart, _ ("Before"), FB_CURVE_FORMER, before->effort);
}

static void
add_settings (GtkWidget *box, const FbModel *model, const FbTuneResult *result, const char *cost_name)
{
  GtkWidget *figures = fb_add_figures (box, _ ("Settings"));
  gboolean has_before = result->before.n_responses > 0, has_after = result->after.n_responses > 0;

  for (guint i = 0; i < MIN (result->ranges->len, FB_MAX_RANGES); i++)
    {
      const char *tag = g_array_index (result->ranges, FbRange, i).tag;
      const char *port = strrchr (tag, '.'), *label = port && result->load_us > 0 ? port + 1 : tag;

      fb_figures_add (figures, &(FbShownFigure){ tag, label, has_after ? result->after.values[i] : NAN,
                                                 has_before ? result->before.values[i] : NAN,
                                                 fb_find_unit (model, tag) });
    }
  if (cost_name)
    fb_figures_add (figures, &(FbShownFigure){ "cost", cost_name, has_after ? result->after.cost : NAN,
                                               has_before ? result->before.cost : NAN,
                                               .endless = _ ("unstable"), .is_cost = TRUE });
}

static double
round_to_tenths (double value)
{
  return round (value * 10) / 10;
}

static void
add_performance (GtkWidget *box, const FbModel *model, const FbTuneResult *result, guint loop,
                 const char *title)
{
  const FbTuneFigures *was = &get_response (&result->before, loop)->figures;
  const FbTuneFigures *now = &get_response (&result->after, loop)->figures;
  const FbShownFigure shown[] = {
    { "overshoot", _ ("Overshoot"), round_to_tenths (now->overshoot), round_to_tenths (was->overshoot), "%",
      .is_cost = TRUE, .is_share = TRUE },
    { "settling", _ ("Settling time"), now->settling_s, was->settling_s, "s", _ ("unsettled"),
      .help = _ ("Until it stays within 5 %"), .is_cost = TRUE },
    { "iae", _ ("IAE"), now->iae, was->iae, .help = _ ("The integral of the absolute error"),
      .is_cost = TRUE },
    { "travel", _ ("Valve travel"), now->travel, was->travel, fb_find_unit (model, result->efforts[loop]),
      .help = _ ("All that the output moves, up and down"), .is_cost = TRUE },
    { "ms", _ ("Peak sensitivity"), now->ms, was->ms, NULL, _ ("unstable"),
      .help = _ ("The less it is, the more the plant may differ from the model"), .is_cost = TRUE },
    { "gain-margin", _ ("Gain margin"), round_to_tenths (now->gain_margin),
      round_to_tenths (was->gain_margin) },
    { "phase-margin", _ ("Phase margin"), round (now->phase_margin), round (was->phase_margin), "°" },
  };
  GtkWidget *figures = fb_add_figures (box, title);

  for (guint i = 0; i < G_N_ELEMENTS (shown); i++)
    if (!isnan (shown[i].value) || !isnan (shown[i].before))
      fb_figures_add (figures, &shown[i]);
}

static void
show (FbSearchWindow *self, const FbTuneResult *result)
{
  const FbModel *model = fb_session_get_model (fb_search_window_get_parts (self)->session);
  guint n_loops = MIN (g_strv_length (result->measured), g_strv_length (result->efforts));
  GtkWidget *box, *row;

  if (n_loops == 0 || result->before.n_responses + result->after.n_responses == 0)
    return;
  box = fb_search_window_reveal_result (self);
  fb_empty_box (box);
  for (guint i = 0; result->notes && result->notes[i]; i++)
    fb_add_warning (box, result->notes[i]);

  if (result->load_us == 0)
    {
      add_settings (box, model, result, get_private (self)->cost_name);
      for (guint i = 0; i < n_loops; i++)
        {
          add_chart (box, model, result, i, result->measured[i], 0, result->length_us);
          add_performance (box, model, result, i, _ ("Performance"));
        }
      return;
    }

  row = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  gtk_box_set_homogeneous (GTK_BOX (row), TRUE);
  add_chart (row, model, result, 0, _ ("Set-Point Step"), 0, result->load_us);
  add_chart (row, model, result, 0, _ ("Load Step"), result->load_us, result->length_us);
  row = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  add_settings (row, model, result, NULL);
  g_object_set (gtk_widget_get_first_child (row), "hexpand", FALSE, "width-request", 260, NULL);
  add_performance (row, model, result, 0, _ ("Performance"));
}

static char *
count_trials (const FbTuneResult *result)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u trial", "%u trials", result->n_trials),
                          result->n_trials);
}

static void
show_progress (FbSearchWindow *self, GVariant *progress)
{
  g_autoptr (FbTuneResult) result = fb_tune_result_decode (progress);
  g_autofree char *trials = count_trials (result);
  g_autofree char *text = g_strjoin (" · ", result->stage, result->n_trials > 0 ? trials : NULL, NULL);

  /* Drawing takes processor time from the search. */
  if (result->after.cost != get_private (self)->shown_cost || !fb_search_window_shows_result (self))
    show (self, result);
  get_private (self)->shown_cost = result->after.cost;
  fb_search_window_report (self, text, result->fraction);
}

static gboolean
show_result (FbSearchWindow *self, GVariant *answer)
{
  FbTuneViewPrivate *priv = get_private (self);
  g_autofree char *trials = NULL, *text = NULL;

  g_clear_pointer (&priv->result, fb_tune_result_free);
  priv->result = fb_tune_result_decode (answer);
  trials = count_trials (priv->result);
  /* Translators: a number of trials, and then sentences that describe the test. */
  text = g_strdup_printf (_ ("The best of %s. %s"), trials, priv->result->test);
  show (self, priv->result);
  fb_search_window_report (self, text, 1);
  return *priv->result->commands != '\0';
}

static char *
print_edit (FbSearchWindow *self, const FbModel *model)
{
  return g_strdup (get_private (self)->result->commands);
}

const FbTuneResult *
fb_tune_view_get_result (gpointer self)
{
  return get_private (self)->result;
}

void
fb_tune_view_name_cost (gpointer self, const char *name)
{
  g_free (get_private (self)->cost_name);
  get_private (self)->cost_name = g_strdup (name);
}

static void
fb_tune_view_finalize (GObject *object)
{
  g_clear_pointer (&get_private (object)->result, fb_tune_result_free);
  g_free (get_private (object)->cost_name);
  G_OBJECT_CLASS (fb_tune_view_parent_class)->finalize (object);
}

static void
fb_tune_view_class_init (FbTuneViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_tune_view_finalize;
  klass->parent_class.show_progress = show_progress;
  klass->parent_class.show_result = show_result;
  klass->parent_class.print_edit = print_edit;
}

static void
fb_tune_view_init (FbTuneView *self)
{
}
