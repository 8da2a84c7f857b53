#include "ui/panes/fb-problems-pane.h"

#include "engine/model/fb-tree.h"
#include "engine/query/fb-advice.h"
#include "engine/query/fb-listing.h"
#include "engine/sdk/fb-words.h"
#include "ui/builder/fb-session-panels.h"
#include "ui/find/fb-session-catalog.h"
#include "ui/panes/fb-filter-bar.h"

#include <glib/gi18n-lib.h>

#define FAULT FB_N_ADVICE_KINDS
#define BROKEN (FB_N_ADVICE_KINDS + 1)
#define TEXT FB_N_PROPERTIES

static const char *const kind_names[] = {
  [FB_ADVICE_PIPES] = N_ ("Pipes"),
  [FB_ADVICE_TRAINING] = N_ ("Lessons and malfunctions"),
  [FB_ADVICE_UNITS] = N_ ("Different units"),
  [FB_ADVICE_UNWIRED] = N_ ("Unwired inputs"),
  [FB_ADVICE_UNUSED] = N_ ("Unused variables"),
  [FAULT] = N_ ("Faults"),
  [BROKEN] = N_ ("Panels and alarms"),
};

static const FbGridColumn columns[] = {
  { N_ ("Problem"), 300, TEXT, FB_GRID_ICONS | FB_GRID_EXPANDS },
  { N_ ("Sheet"), 110, FB_PROPERTY_SHEET },
  { NULL },
};

struct _FbProblemsPane
{
  FbTablePane parent_instance;

  FbFilterBar *filter;
  GArray *advice; /* NULL after an edit */
  GArray *rows;   /* of FbAdvice; from FAULT on, the port is an index among the problems of that kind */
};

G_DEFINE_FINAL_TYPE (FbProblemsPane, fb_problems_pane, FB_TYPE_TABLE_PANE)

static const GArray *
get_problems (FbTablePane *pane, int kind)
{
  return (kind == FAULT ? fb_session_get_problems
                        : fb_session_get_panel_problems) (fb_table_pane_get_session (pane));
}

static char *
dup_fault_text (FbTablePane *pane, const FbAdvice *row)
{
  const GArray *problems = get_problems (pane, row->kind);
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbItem *item = fb_model_get (model, row->item);
  const char *text =
      (guint) row->port < problems->len ? g_array_index (problems, FbProblem, row->port).text : "";

  return row->kind == FAULT || item == NULL ? g_strdup (text) : g_strjoin (" · ", item->name, text, NULL);
}

/* The faults, then what is wrong with panels and alarms, then the advice. */
static FbAdvice
get_row (FbTablePane *pane, guint index)
{
  for (int kind = FAULT; kind <= BROKEN; index -= get_problems (pane, kind++)->len)
    if (index < get_problems (pane, kind)->len)
      return (FbAdvice){ kind, g_array_index (get_problems (pane, kind), FbProblem, index).item,
                         (int) index };
  return g_array_index (FB_PROBLEMS_PANE (pane)->advice, FbAdvice, index);
}

static gboolean
matches (FbTablePane *pane, const FbSearch *search, const FbAdvice *row)
{
  const char *key =
      fb_catalog_get_entries (fb_session_get_catalog (fb_table_pane_get_session (pane)), row->item)->key;
  g_autofree char *text = row->kind >= FAULT ? dup_fault_text (pane, row) : NULL;
  g_autofree char *fault = text != NULL ? fb_search_make_key (text, NULL) : NULL;

  return (key != NULL && fb_search_matches (search, key)) ||
         (fault != NULL && fb_search_matches (search, fault));
}

static gboolean
is_in_system (const FbModel *model, FbId id, const char *wanted)
{
  const FbItem *item = fb_model_get (model, id);
  const char *system = item != NULL ? fb_model_get_system (model, item) : NULL;

  return system != NULL && fb_same_name (system, wanted);
}

static guint
refresh (FbTablePane *pane)
{
  FbProblemsPane *self = FB_PROBLEMS_PANE (pane);
  const FbModel *model = fb_table_pane_get_model (pane);
  const char *kind = fb_filter_bar_get_choice (self->filter, FB_CHOICE_KIND);
  const char *system = fb_filter_bar_get_choice (self->filter, FB_CHOICE_SYSTEM);
  g_autoptr (FbSearch) search = fb_search_new (fb_filter_bar_get_text (self->filter));
  gboolean shows_kind[G_N_ELEMENTS (kind_names)];
  guint n_all;

  for (guint i = 0; i < G_N_ELEMENTS (kind_names); i++)
    shows_kind[i] = kind == NULL || g_str_equal (kind, _ (kind_names[i]));
  if (self->advice == NULL)
    self->advice = fb_model_list_advice (model);
  n_all = get_problems (pane, FAULT)->len + get_problems (pane, BROKEN)->len + self->advice->len;

  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < n_all; i++)
    {
      FbAdvice row = get_row (pane, i);

      if (shows_kind[row.kind] && (system == NULL || is_in_system (model, row.item, system)) &&
          (fb_search_is_empty (search) || matches (pane, search, &row)))
        g_array_append_val (self->rows, row);
    }

  fb_filter_bar_show_count (self->filter, self->rows->len, n_all);
  if (n_all > 0)
    fb_table_pane_set_empty_text (pane, _ ("No Matching Problems"),
                                  _ ("Try fewer words, or part of a name or a description."));
  else
    fb_table_pane_set_empty_text (pane, _ ("No Problems"),
                                  _ ("Faults, broken bindings, loose pipes, unwired inputs, unused variables "
                                     "and wires between different "
                                     "units are listed here until they are mended."));
  return self->rows->len;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return (FbRef){ g_array_index (FB_PROBLEMS_PANE (pane)->rows, FbAdvice, row).item };
}

static void
describe (FbTablePane *pane, guint row, int content, FbGridCell *cell)
{
  const FbAdvice *advice = &g_array_index (FB_PROBLEMS_PANE (pane)->rows, FbAdvice, row);

  if (content != TEXT)
    FB_TABLE_PANE_CLASS (fb_problems_pane_parent_class)->describe (pane, row, content, cell);
  else if (advice->kind >= FAULT)
    *cell = (FbGridCell){ dup_fault_text (pane, advice), "dialog-warning-symbolic", "fault" };
  else
    *cell = (FbGridCell){ fb_advice_dup_text (advice, fb_table_pane_get_model (pane)),
                          "dialog-information-symbolic" };
}

static void
note_changes (FbTablePane *pane, const FbChanges *changes)
{
  g_clear_pointer (&FB_PROBLEMS_PANE (pane)->advice, g_array_unref);
}

static void
offer_choices (FbProblemsPane *self)
{
  g_auto (GStrv) systems =
      fb_model_list_choices (fb_table_pane_get_model (FB_TABLE_PANE (self)), FB_PROPERTY_SYSTEM);
  const char *kinds[G_N_ELEMENTS (kind_names) + 1] = { _ (kind_names[FAULT]), _ (kind_names[BROKEN]) };

  for (int kind = 0; kind < FB_N_ADVICE_KINDS; kind++)
    kinds[kind + 2] = _ (kind_names[kind]);
  fb_filter_bar_offer (self->filter, FB_CHOICE_KIND, _ ("Kind"), kinds);
  fb_filter_bar_offer (self->filter, FB_CHOICE_SYSTEM, _ ("Subsystem"), (const char *const *) systems);
}

GtkWidget *
fb_problems_pane_new (FbSession *session)
{
  FbProblemsPane *self = g_object_new (FB_TYPE_PROBLEMS_PANE, NULL);

  self->filter = fb_filter_bar_new (_ ("Filter Problems"));
  fb_table_pane_set_up (FB_TABLE_PANE (self), session, columns, _ ("Problems"), GTK_WIDGET (self->filter));
  gtk_box_prepend (GTK_BOX (self), fb_filter_bar_get_notice (self->filter));
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (fb_table_pane_restart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->filter, "fill-menu", G_CALLBACK (offer_choices), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (session, "problems-changed", G_CALLBACK (fb_table_pane_refresh), self);
  return GTK_WIDGET (self);
}

static void
fb_problems_pane_finalize (GObject *object)
{
  FbProblemsPane *self = FB_PROBLEMS_PANE (object);

  g_clear_pointer (&self->advice, g_array_unref);
  g_array_unref (self->rows);
  G_OBJECT_CLASS (fb_problems_pane_parent_class)->finalize (object);
}

static void
fb_problems_pane_class_init (FbProblemsPaneClass *klass)
{
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_problems_pane_finalize;
  table_class->leads = TRUE;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->describe = describe;
  table_class->note_changes = note_changes;
}

static void
fb_problems_pane_init (FbProblemsPane *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbAdvice));
}
