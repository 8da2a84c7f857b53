/* A recording from a file on a trend view: each column beside the pen that it measures, or by itself. */
#include "ui/charts/fb-trend-view-private.h"
#include "ui/recordings/fb-column-tag.h"
#include "ui/recordings/fb-recording-question.h"
#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

static void
clear_measured (gpointer data)
{
  FbMeasured *self = data;

  for (int i = 0; i < self->n_pens; i++)
    fb_pen_free (self->pens[i]);
  g_free (self->name);
}

static void
unref_measured (FbMeasured *self)
{
  g_rc_box_release_full (self, clear_measured);
}

void
fb_trend_view_set_measured (FbTrendView *self, FbMeasured *measured)
{
  for (int m = 0; m < FB_MAX_PENS; m++)
    g_clear_pointer (&self->stand_ins[m], fb_pen_free);
  g_clear_pointer (&self->measured, unref_measured);
  self->measured = measured != NULL ? g_rc_box_acquire (measured) : NULL;
  for (int m = 0; measured != NULL && m < measured->n_pens; m++)
    if (measured->variables[m].id == 0)
      {
        self->stand_ins[m] = fb_pen_new (0);
        fb_pen_set_label (self->stand_ins[m], measured->pens[m]->name, measured->pens[m]->unit);
      }
}

static FbPen *
find_column (FbTrendView *self, int pen)
{
  for (int m = 0; m < self->measured->n_pens; m++)
    if (fb_ref_equal (self->measured->variables[m], fb_pens_get_variables (self->pens)[pen]))
      return self->measured->pens[m];
  return NULL;
}

gboolean
fb_trend_view_shows_measured (FbTrendView *self)
{
  gboolean has_any = FALSE;

  if (self->measured == NULL || self->kind != FB_CHART_TREND)
    return FALSE;
  for (int m = 0; m < self->measured->n_pens; m++)
    has_any |= self->stand_ins[m] != NULL;
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    has_any |= find_column (self, i) != NULL;
  return has_any;
}

void
fb_trend_view_add_measured (FbTrendView *self, FbTrendChart *chart)
{
  FbPen *const **lists[] = { &chart->pens, &chart->compared, &chart->foreseen[0], &chart->foreseen[1] };
  FbPen **pens = self->with_stand_ins[0];
  int n_live = chart->n_pens;
  guint inks = 0;

  if (!fb_trend_view_shows_measured (self))
    return;
  for (int i = 0; i < n_live; i++)
    {
      self->measured_beside[i] = find_column (self, i);
      inks |= 1u << chart->pens[i]->ink;
    }
  for (int m = 0; m < self->measured->n_pens; m++)
    if (self->stand_ins[m] != NULL)
      {
        self->stand_ins[m]->ink = g_bit_nth_lsf (~inks, -1) % FB_N_INKS;
        inks |= 1u << self->stand_ins[m]->ink;
        self->measured_beside[chart->n_pens] = self->measured->pens[m];
        pens[chart->n_pens++] = self->stand_ins[m];
      }

  /* A stand-in has no samples, so it serves as its own other branch and forecast. */
  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    if (list == 0 || *lists[list] != NULL)
      {
        for (int i = 0; i < chart->n_pens; i++)
          self->with_stand_ins[list][i] = i < n_live ? (*lists[list])[i] : pens[i];
        *lists[list] = self->with_stand_ins[list];
      }
  chart->measured = self->measured_beside;
  chart->measured_name = self->measured->name;
}

/* ---- Asking ---- */

enum
{
  NOT_DRAWN,
  BY_ITSELF,
  FIRST_PEN,
};

typedef struct
{
  FbTrendView *view;
  FbRecordingQuestion asked;
  GtkStringList *choices; /* with the pens as they were at first */
  FbRef variables[FB_MAX_PENS];
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  fb_recording_question_clear (&self->asked);
  g_object_unref (self->choices);
  g_object_unref (self->view);
  g_free (self);
}

static GtkWidget *
make_choice (FbRecording *recording, guint column, gpointer user_data)
{
  Dialog *self = user_data;
  GtkWidget *choice = g_object_new (GTK_TYPE_DROP_DOWN, "model", self->choices, "width-request", 160,
                                    "tooltip-text", _ ("The Pen to Draw It Beside"), NULL);
  FbRef named;

  if (self->view->session != NULL && fb_find_column_tag (fb_session_get_model (self->view->session),
                                                         recording->columns[column].name, &named))
    for (guint i = FIRST_PEN; i < g_list_model_get_n_items (G_LIST_MODEL (self->choices)); i++)
      if (fb_ref_equal (self->variables[i - FIRST_PEN], named))
        gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), i);
  g_signal_connect (choice, "notify::selected", G_CALLBACK (fb_recording_question_withdraw), NULL);
  return choice;
}

static FbPen *
make_pen (const FbRecording *recording, const FbRecordingColumn *column, gint64 start_us)
{
  const double *values = column->values;
  FbPen *pen = fb_pen_new (0);

  fb_pen_set_label (pen, column->name, *column->unit != '\0' ? column->unit : NULL);
  for (guint row = 0; row < recording->n_rows; row++)
    if (!isnan (values[row]))
      fb_series_append (pen->series, start_us + llround (recording->times_s[row] * G_USEC_PER_SEC),
                        values[row]);
  return pen;
}

static gboolean
add_pens (Dialog *self, const FbRecording *recording, gint64 start_us, FbMeasured *measured, GError **error)
{
  gboolean is_taken[FIRST_PEN + FB_MAX_PENS] = { FALSE };

  for (guint i = 0; i < self->asked.widgets->len; i++)
    {
      GtkDropDown *choice = self->asked.widgets->pdata[i];
      guint chosen = choice != NULL ? gtk_drop_down_get_selected (choice) : NOT_DRAWN;

      if (chosen == NOT_DRAWN)
        continue;
      if (measured->n_pens == FB_MAX_PENS)
        return fb_refuse (error, _ ("At most %d columns can be drawn."), FB_MAX_PENS);
      if (is_taken[chosen])
        return fb_refuse (error, _ ("Two columns are beside “%s”. Choose one."),
                          gtk_string_list_get_string (self->choices, chosen));
      is_taken[chosen] = chosen != BY_ITSELF;
      measured->variables[measured->n_pens] =
          chosen == BY_ITSELF ? (FbRef){ 0 } : self->variables[chosen - FIRST_PEN];
      measured->pens[measured->n_pens++] = make_pen (recording, &recording->columns[i], start_us);
    }
  measured->name = g_strdup (recording->title);
  measured->end_us = start_us + llround (recording->times_s[recording->n_rows - 1] * G_USEC_PER_SEC);
  return measured->n_pens > 0 ||
         fb_refuse (error, _ ("Beside at least one column, choose the pen to draw it with, or “By Itself”."));
}

/* With the present too, if that is before its end. */
static void
show_whole (FbTrendView *self, gint64 start_us)
{
  gint64 now_us = fb_trend_view_get_now (self),
         end_us = MAX (self->measured->end_us, start_us + G_USEC_PER_SEC);
  gint64 from_us = CLAMP (end_us - llround ((double) (end_us - now_us) / FB_FORECAST_LEAD), 0, start_us);

  self->window = (FbTimeWindow){ from_us, end_us - from_us, now_us <= end_us };
  fb_trend_view_update (self);
}

static void
on_accepted (FbQuestion *question)
{
  Dialog *self = fb_question_get_data (question);
  g_autoptr (GError) error = NULL;
  FbMeasured *measured = g_rc_box_new0 (FbMeasured);
  gint64 start_us = 0;
  const FbRecording *recording =
      self->view->session != NULL
          ? fb_recording_question_read (&self->asked, self->view->session, &start_us, &error)
          : NULL;

  if (recording != NULL && add_pens (self, recording, start_us, measured, &error))
    {
      fb_trend_view_set_measured (self->view, measured);
      show_whole (self->view, start_us);
    }
  unref_measured (measured);
  if (error != NULL)
    fb_question_refuse (question, error->message);
  else
    gtk_window_destroy (GTK_WINDOW (question));
}

void
fb_trend_view_ask_for_recording (FbTrendView *view)
{
  Dialog *self = g_new0 (Dialog, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (view))),
                                          _ ("Draw a Recording"), _ ("_Draw"), self, dialog_free);

  self->view = g_object_ref (view);
  self->choices = gtk_string_list_new ((const char *[]){ _ ("Not Drawn"), _ ("By Itself"), NULL });
  for (int i = 0; i < fb_pens_count (view->pens); i++)
    {
      gtk_string_list_append (self->choices, fb_pens_get (view->pens)[i]->name);
      self->variables[i] = fb_pens_get_variables (view->pens)[i];
    }
  fb_recording_question_init (&self->asked, question, "00:00:00", make_choice, self);
  fb_question_add_hint (
      question, _ ("A column is drawn in dots: by itself, or in the colour and on the scale of a pen."));
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), NULL);
  gtk_window_present (GTK_WINDOW (question));
}
