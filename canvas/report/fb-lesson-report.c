#include "canvas/report/fb-lesson-report.h"

#include "canvas/fb-upset-text.h"
#include "engine/model/fb-alarm.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbDocument *document;
  const FbScore *score;
  const FbModel *model;
} Report;

static const FbObjectiveScore *
get_objective (const FbScore *score, guint index)
{
  return &g_array_index (score->objectives, FbObjectiveScore, index);
}

static const char *
keep (const Report *self, const char *text)
{
  return fb_document_print (self->document, "%s", text);
}

static const char *
print_time (const Report *self, gint64 time_us)
{
  g_autofree char *text = fb_lesson_format_time (time_us - self->score->start_us);

  return keep (self, text);
}

static const char *
print_date (const Report *self)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (self->score->wall_us / G_USEC_PER_SEC);
  g_autofree char *text = time != NULL ? g_date_time_format (time, "%F %R") : NULL;

  return keep (self, text != NULL ? text : "");
}

static void
add_heading (const Report *self, const char *text)
{
  fb_document_add (self->document, FB_PART_HEADING, (FbPassage){ text });
}

static void
add_text (const Report *self, const char *text, FbTone tone)
{
  fb_document_add (self->document, FB_PART_TEXT, (FbPassage){ keep (self, text), tone });
}

/* ---- The summary ---- */

static void
add_fact (FbPart *table, const char *label, FbPassage value, const char *other_label, FbPassage other_value)
{
  fb_part_add_row (table, (FbPassage[FB_MAX_COLUMNS]){
                              { label, FB_TONE_FAINT }, value, { other_label, FB_TONE_FAINT }, other_value });
}

static void
add_summary (const Report *self, const char *project)
{
  const FbScore *score = self->score;
  FbDocument *document = self->document;
  const char *trainee = score->is_answer          ? _ ("Model answer")
                        : *score->trainee != '\0' ? keep (self, score->trainee)
                                                  : _ ("No name given");
  FbPart *table = fb_document_add_columns (
      document, FB_PART_TABLE,
      (FbColumn[FB_MAX_COLUMNS]){ { NULL, 13 }, { NULL, 41 }, { NULL, 15 }, { NULL, 31 } });

  document->kind = _ ("Training report");
  document->title = keep (self, score->title);
  document->name = g_strdelimit (
      (char *) fb_document_print (document, "%s · %s · %s", trainee, score->lesson, print_date (self)),
      "\r\n\t", ' ');
  document->verdict = !score->is_over    ? (FbPassage){ _ ("In progress"), FB_TONE_STRONG }
                      : score->is_passed ? (FbPassage){ _ ("Passed"), FB_TONE_GOOD }
                                         : (FbPassage){ _ ("Failed"), FB_TONE_BAD };
  document->verdict.detail =
      fb_document_print (document, _ ("%g %%"), floor (score->percent * 10 + 1e-9) / 10);

  add_fact (table, _ ("Trainee"), (FbPassage){ trainee, FB_TONE_STRONG }, _ ("Date"),
            (FbPassage){ print_date (self) });
  add_fact (table, _ ("Lesson"), (FbPassage){ keep (self, score->lesson) }, _ ("Time taken"),
            (FbPassage){ fb_document_print (document, _ ("%s of %s"), print_time (self, score->end_us),
                                            print_time (self, score->start_us + score->limit_us)) });
  add_fact (table, _ ("Project"), (FbPassage){ keep (self, project) }, _ ("Pass mark"),
            (FbPassage){ fb_document_print (document, _ ("%g %%"), score->pass_mark) });
  add_fact (table, _ ("Result"),
            (FbPassage){ score->number > 0 ? fb_document_print (document, _ ("No. %u"), score->number)
                                           : _ ("The run as it stands") },
            _ ("Rewound"),
            score->is_rewound ? (FbPassage){ _ ("Yes"), FB_TONE_WARNING } : (FbPassage){ _ ("No") });

  if (*score->outcome != '\0')
    add_text (self, score->outcome, FB_TONE_PLAIN);
  if (score->is_rewound)
    fb_document_add (document, FB_PART_NOTICE,
                     (FbPassage){ _ ("This run was rewound."), FB_TONE_WARNING,
                                  _ ("Part of it was taken again. The score, the trends and the actions are "
                                     "those of the last try.") });
}

static void
add_section (const Report *self, const char *heading, const char *text)
{
  if (*text == '\0')
    return;
  add_heading (self, heading);
  add_text (self, text, FB_TONE_PLAIN);
}

static void
add_objectives (const Report *self)
{
  static const FbTone tones[] = { FB_TONE_FAINT, FB_TONE_GOOD, FB_TONE_BAD };
  FbDocument *document = self->document;
  double points = 0, weight = 0;
  FbPart *table;

  add_heading (self, _ ("Objectives"));
  table = fb_document_add_columns (document, FB_PART_TABLE,
                                   (FbColumn[FB_MAX_COLUMNS]){ { _ ("No."), 6, TRUE },
                                                               { _ ("Objective and reason"), 68 },
                                                               { _ ("Result"), 13 },
                                                               { C_ ("score", "Points"), 13, TRUE } });
  for (guint i = 0; i < self->score->objectives->len; i++)
    {
      const FbObjectiveScore *one = get_objective (self->score, i);

      fb_part_add_row (table,
                       (FbPassage[FB_MAX_COLUMNS]){
                           { fb_document_print (document, "%u", i + 1) },
                           { keep (self, one->title), FB_TONE_PLAIN, keep (self, one->reason) },
                           { fb_verdict_get_label (one->verdict), tones[one->verdict],
                             one->is_critical ? _ ("Critical") : NULL },
                           { fb_document_print (document, _ ("%g of %g"), one->points, one->weight) } });
      points += one->points;
      weight += one->weight;
    }
  fb_part_add_row (table,
                   (FbPassage[FB_MAX_COLUMNS]){
                       { "" },
                       { _ ("Total"), FB_TONE_STRONG },
                       { "" },
                       { fb_document_print (document, _ ("%g of %g"), points, weight), FB_TONE_STRONG } });
}

/* ---- Trends ---- */

static gboolean
concerns (const FbObjectiveScore *objective, const FbModel *model, FbRef variable)
{
  FbRef named;

  for (int i = 0; objective->tags[i] != NULL; i++)
    if (fb_model_resolve (model, objective->tags[i], &named, NULL) && fb_ref_equal (named, variable))
      return TRUE;
  return FALSE;
}

GArray *
fb_lesson_report_list_variables (const FbScore *score, const FbModel *model)
{
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  FbRef variable;

  for (guint i = 0; i < score->objectives->len; i++)
    for (char **tag = get_objective (score, i)->tags; *tag != NULL; tag++)
      {
        gboolean is_new = fb_model_resolve (model, *tag, &variable, NULL);

        for (guint j = 0; is_new && j < variables->len; j++)
          is_new = !fb_ref_equal (g_array_index (variables, FbRef, j), variable);
        if (is_new && variables->len < FB_MAX_PAST_VARIABLES)
          g_array_append_val (variables, variable);
      }
  return variables;
}

/* Returns what the caption says of it. */
static const char *
mark_objective (const Report *self, guint index, FbFigure *figure)
{
  const FbObjectiveScore *one = get_objective (self->score, index);
  FbDocument *document = self->document;
  gint64 start_us = self->score->start_us;
  gboolean has_deadline =
      one->deadline_us >= 0 && one->kind != FB_OBJECTIVE_KEEP && one->kind != FB_OBJECTIVE_NEVER;
  guint number = index + 1;

  if (has_deadline)
    fb_figure_add_flag (figure, one->deadline_us - start_us,
                        fb_document_print (document, _ ("No. %u due"), number), FALSE);
  if (one->verdict == FB_VERDICT_FAILED && !(has_deadline && one->time_us == one->deadline_us))
    fb_figure_add_flag (figure, one->time_us - start_us,
                        fb_document_print (document, _ ("No. %u failed"), number), TRUE);
  if (isnan (one->low) && isnan (one->high))
    return has_deadline ? fb_document_print (document, _ ("Objective %u: due at %s."), number,
                                             print_time (self, one->deadline_us))
                        : fb_document_print (document, _ ("Objective %u."), number);

  fb_figure_add_band (figure,
                      (FbFigureBand){ one->from_us - start_us,
                                      one->deadline_us >= 0 ? one->deadline_us - start_us : G_MAXINT64,
                                      one->low, one->high });
  if (isnan (one->low))
    return fb_document_print (document, _ ("Objective %u: at most %g."), number, one->high);
  if (isnan (one->high))
    return fb_document_print (document, _ ("Objective %u: at least %g."), number, one->low);
  return fb_document_print (document, _ ("Objective %u: from %g to %g."), number, one->low, one->high);
}

static void
mark_events (const Report *self, FbFigure *figure)
{
  for (guint i = 0; i < self->score->events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->score->events, i);

      if (event->kind == FB_EVENT_WRITE || event->is_onset)
        fb_figure_add_marker (figure, event->time_us - self->score->start_us,
                              event->kind == FB_EVENT_WRITE ? FB_MARKER_OPERATION : FB_MARKER_ALARM);
    }
}

static gboolean
add_trend (const Report *self, const FbTrace *trace, gint64 end_us)
{
  g_autofree char *tag = fb_model_dup_tag (self->model, trace->variable);
  g_autoptr (GString) title = g_string_new (tag), detail = g_string_new (NULL);
  const FbItem *writer;
  FbVariableInfo info;
  FbFigure *figure;

  if (!fb_model_describe (self->model, trace->variable, &info))
    return FALSE;
  writer = fb_model_get (self->model, info.writer.id);
  figure = fb_figure_new (trace, info.type,
                          writer != NULL && writer->kind == FB_ITEM_MODULE ? writer->module.step_us : 0,
                          self->score->start_us, end_us);
  if (figure == NULL)
    return FALSE;

  if (writer != NULL && writer->kind == FB_ITEM_ALARM)
    {
      fb_figure_pick_bit (figure, FB_ALARM_UNACKNOWLEDGED);
      g_string_append (detail, _ ("On while the alarm waits to be acknowledged."));
    }
  if (info.desc != NULL)
    g_string_append_printf (title, " · %s", info.desc);
  if (info.unit != NULL)
    g_string_append_printf (title, " (%s)", info.unit);
  for (guint i = 0; i < self->score->objectives->len; i++)
    if (concerns (get_objective (self->score, i), self->model, trace->variable))
      g_string_append_printf (detail, "%s%s", detail->len > 0 ? " " : "", mark_objective (self, i, figure));
  mark_events (self, figure);
  fb_document_add (self->document, FB_PART_FIGURE,
                   (FbPassage){ keep (self, title->str), FB_TONE_STRONG, keep (self, detail->str) })
      ->figure = figure;
  return TRUE;
}

static void
add_trends (const Report *self, const FbPast *past)
{
  g_autoptr (GString) missing = g_string_new (NULL);
  guint n_drawn = 0;

  add_heading (self, _ ("Trends"));
  for (guint i = 0; past != NULL && i < past->n_traces; i++)
    if (add_trend (self, &past->traces[i], MIN (self->score->end_us, past->end_us)))
      n_drawn++;
    else
      {
        g_autofree char *tag = fb_model_dup_tag (self->model, past->traces[i].variable);

        g_string_append_printf (missing, "%s%s", missing->len > 0 ? ", " : "", tag != NULL ? tag : "?");
      }

  if (n_drawn == 0)
    add_text (self, _ ("There are no trends, since the history has nothing of this run's tags."),
              FB_TONE_FAINT);
  else
    add_text (self,
              _ ("A green band is where a value should stay. Above each trend, a dot is an action and a "
                 "triangle is an alarm."),
              FB_TONE_FAINT);
  if (n_drawn > 0 && missing->len > 0)
    add_text (
        self,
        fb_document_print (self->document, _ ("The history has nothing of %s in this run."), missing->str),
        FB_TONE_FAINT);
}

/* ---- Events ---- */

static FbPassage
name_event (const FbEvent *event)
{
  if (event->kind == FB_EVENT_WRITE)
    return (FbPassage){ _ ("Action"), FB_TONE_STRONG };
  if (event->kind == FB_EVENT_ALARM)
    return (FbPassage){ _ ("Alarm"), event->is_onset ? FB_TONE_BAD : FB_TONE_FAINT };
  if (event->kind == FB_EVENT_INSTRUCT)
    return (FbPassage){ _ ("Instructor"), FB_TONE_WARNING };
  return (FbPassage){ event->kind == FB_EVENT_BOOKMARK ? _ ("Bookmark") : "", FB_TONE_FAINT };
}

/* A score keeps the instructor's lines as commands. */
static const char *
tell_event (const Report *self, FbEventKind kind, const char *line)
{
  g_autofree char *words = kind == FB_EVENT_INSTRUCT ? fb_upset_tell (self->model, line) : NULL;

  return keep (self, words != NULL ? words : line);
}

static void
add_events (const Report *self)
{
  FbPart *table = NULL;

  add_heading (self, _ ("Actions and alarms"));
  for (guint i = 0; i < self->score->events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->score->events, i);
      g_auto (GStrv) words = g_strsplit (event->text, "\n", 2);
      gint64 tenths = MAX (event->time_us - self->score->start_us, 0) / 100000;

      /* The trainee may see this page while there is still something to find out. */
      if (words[0] == NULL || (event->kind == FB_EVENT_INSTRUCT && !self->score->is_over))
        continue;
      if (table == NULL)
        table = fb_document_add_columns (self->document, FB_PART_TABLE,
                                         (FbColumn[FB_MAX_COLUMNS]){ { _ ("Time"), 10, TRUE },
                                                                     { _ ("Kind"), 14 },
                                                                     { _ ("What happened"), 76 } });
      fb_part_add_row (table,
                       (FbPassage[FB_MAX_COLUMNS]){
                           { fb_document_print (self->document, "%" G_GINT64_FORMAT ":%02d.%d", tenths / 600,
                                                (int) (tenths / 10 % 60), (int) (tenths % 10)) },
                           name_event (event),
                           { tell_event (self, event->kind, words[0]), FB_TONE_PLAIN,
                             words[1] != NULL ? keep (self, words[1]) : NULL } });
    }
  if (table == NULL)
    add_text (self, _ ("There were none."), FB_TONE_FAINT);
}

FbDocument *
fb_lesson_report_new (const FbScore *score, const char *project, const FbModel *model, const FbPast *past)
{
  Report report = { fb_document_new (), score, model };

  add_summary (&report, project);
  add_section (&report, _ ("Briefing"), score->briefing);
  add_objectives (&report);
  add_section (&report, _ ("Instructor's note"), score->note);
  add_trends (&report, past);
  add_events (&report);
  fb_document_add_columns (report.document, FB_PART_BLANKS,
                           (FbColumn[FB_MAX_COLUMNS]){ { _ ("Instructor's signature"), 38 },
                                                       { _ ("Trainee's signature"), 38 },
                                                       { _ ("Date"), 24 } });
  return report.document;
}
