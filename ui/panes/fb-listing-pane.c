#include "ui/panes/fb-listing-pane.h"

#include "canvas/fb-access.h"
#include "engine/query/fb-list-edits.h"
#include "engine/query/fb-listing.h"
#include "ui/find/fb-session-catalog.h"
#include "ui/panes/fb-filter-bar.h"
#include "ui/panes/fb-menus.h"

#include <glib/gi18n-lib.h>

static const FbGridColumn variable_columns[] = {
  { N_ ("Tag"), 140, FB_PROPERTY_NAME, FB_GRID_EXPANDS },
  { N_ ("Value"), 104, FB_PROPERTY_VALUE, FB_GRID_NUMBERS | FB_GRID_ICONS },
  { N_ ("Unit"), 60, FB_PROPERTY_UNIT },
  { N_ ("Description"), 182, FB_PROPERTY_DESC, FB_GRID_EXPANDS },
  { N_ ("Low"), 58, FB_PROPERTY_LOW, FB_GRID_NUMBERS },
  { N_ ("High"), 60, FB_PROPERTY_HIGH, FB_GRID_NUMBERS },
  { N_ ("Type"), 60, FB_PROPERTY_TYPE },
  { N_ ("Flags"), 80, FB_PROPERTY_FLAGS },
  { N_ ("Writer"), 110, FB_PROPERTY_WRITER, FB_GRID_EXPANDS },
  { N_ ("Subsystem"), 100, FB_PROPERTY_SYSTEM },
  { N_ ("Sheet"), 100, FB_PROPERTY_SHEET },
  { NULL },
};

static const FbGridColumn module_columns[] = {
  { N_ ("Module"), 130, FB_PROPERTY_NAME, FB_GRID_EXPANDS },
  { N_ ("Algorithm"), 104, FB_PROPERTY_ALGORITHM },
  { N_ ("Output"), 84, FB_PROPERTY_VALUE, FB_GRID_NUMBERS },
  { N_ ("Order"), 68, FB_PROPERTY_ORDER, FB_GRID_NUMBERS },
  { N_ ("Loop"), 62, FB_PROPERTY_LOOP, FB_GRID_NUMBERS },
  { N_ ("Step"), 66, FB_PROPERTY_STEP, FB_GRID_NUMBERS },
  { N_ ("Enabled"), 80, FB_PROPERTY_ENABLED, FB_GRID_ICONS },
  { N_ ("Description"), 150, FB_PROPERTY_DESC, FB_GRID_EXPANDS },
  { N_ ("Subsystem"), 100, FB_PROPERTY_SYSTEM },
  { N_ ("Sheet"), 100, FB_PROPERTY_SHEET },
  { NULL },
};

struct _FbListingPane
{
  FbTablePane parent_instance;

  gboolean has_modules;
  const FbGridColumn *columns;
  FbFilterBar *filter;
  FbListing *listing;
  const GArray *rows;

  int sorted_column; /* or -1 */
  gboolean descending;
  FbWatch *census; /* of all rows, until their values have come to be sorted by */
  FbRef census_last;
};

G_DEFINE_FINAL_TYPE (FbListingPane, fb_listing_pane, FB_TYPE_TABLE_PANE)

static guint
refresh (FbTablePane *pane)
{
  FbListingPane *self = FB_LISTING_PANE (pane);
  guint n_all;

  self->rows = fb_listing_refresh (self->listing);
  n_all = fb_listing_count_all (self->listing);
  fb_filter_bar_show_count (self->filter, self->rows->len, n_all);
  if (n_all > 0)
    fb_table_pane_set_empty_text (pane,
                                  self->has_modules ? _ ("No Matching Modules") : _ ("No Matching Variables"),
                                  _ ("Try fewer words, or part of a name or a description."));
  else
    fb_table_pane_set_empty_text (pane, self->has_modules ? _ ("No Modules") : _ ("No Variables"),
                                  _ ("Drag a block from the palette onto the diagram."));
  return self->rows->len;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return g_array_index (FB_LISTING_PANE (pane)->rows, FbRef, row);
}

static void
describe (FbTablePane *pane, guint row, int content, FbGridCell *cell)
{
  double number;

  if (content != FB_PROPERTY_ORDER && content != FB_PROPERTY_LOOP)
    {
      FB_TABLE_PANE_CLASS (fb_listing_pane_parent_class)->describe (pane, row, content, cell);
      return;
    }
  number = fb_listing_get_number (FB_LISTING_PANE (pane)->listing, get_subject (pane, row), content);
  cell->text = isnan (number) ? NULL : g_strdup_printf ("%.0f", number);
}

static void
note_changes (FbTablePane *pane, const FbChanges *changes)
{
  fb_listing_note_changes (FB_LISTING_PANE (pane)->listing, changes);
}

/* ---- Filtering ---- */

static void
on_filter_changed (FbListingPane *self)
{
  const char *kind = fb_filter_bar_get_choice (self->filter, FB_CHOICE_KIND);
  const char *flag = fb_filter_bar_get_choice (self->filter, FB_CHOICE_FLAG);
  FbFilter filter = {
    .text = fb_filter_bar_get_text (self->filter),
    .system = fb_filter_bar_get_choice (self->filter, FB_CHOICE_SYSTEM),
    .type = self->has_modules ? NULL : kind,
    .algorithm = self->has_modules ? kind : NULL,
  };

  fb_flags_parse (flag != NULL ? flag : "", &filter.flags, NULL);
  fb_listing_set_filter (self->listing, &filter);
  fb_table_pane_restart (FB_TABLE_PANE (self));
}

static void
offer_choices (FbListingPane *self)
{
  const FbModel *model = fb_table_pane_get_model (FB_TABLE_PANE (self));
  const char *types[] = { fb_type_name (FB_REAL), fb_type_name (FB_INT), fb_type_name (FB_BOOL),
                          fb_type_name (FB_FLUID), NULL };
  g_autofree char *all_flags = fb_flags_to_string ((FbFlags) ~0U);
  g_auto (GStrv) flags = g_strsplit (all_flags, ",", -1);
  g_auto (GStrv) systems = fb_model_list_choices (model, FB_PROPERTY_SYSTEM);
  g_auto (GStrv) algorithms = self->has_modules ? fb_model_list_choices (model, FB_PROPERTY_ALGORITHM) : NULL;

  fb_filter_bar_offer (self->filter, FB_CHOICE_SYSTEM, _ ("Subsystem"), (const char *const *) systems);
  if (self->has_modules)
    fb_filter_bar_offer (self->filter, FB_CHOICE_KIND, _ ("Algorithm"), (const char *const *) algorithms);
  else
    {
      fb_filter_bar_offer (self->filter, FB_CHOICE_FLAG, _ ("Flag"), (const char *const *) flags);
      fb_filter_bar_offer (self->filter, FB_CHOICE_KIND, _ ("Type"), types);
    }
}

void
fb_listing_pane_choose_algorithm (FbListingPane *self, const char *algorithm)
{
  fb_filter_bar_reset (self->filter, FB_CHOICE_KIND, algorithm);
}

/* ---- Sorting ---- */

static FbProperty
get_sort (FbListingPane *self)
{
  return self->sorted_column >= 0 ? self->columns[self->sorted_column].content : FB_PROPERTY_NONE;
}

static void
read_live (FbRef variable, double *value, gpointer self)
{
  FbReading reading = fb_session_read (fb_table_pane_get_session (self), variable);

  if (!(reading.quality & FB_QUALITY_UNKNOWN))
    *value = reading.value;
}

static void
sort (FbListingPane *self)
{
  fb_listing_set_sort (self->listing, get_sort (self), self->descending);
  fb_table_pane_restart (FB_TABLE_PANE (self));
  g_clear_pointer (&self->census, fb_watch_free);
}

static void
on_census (gpointer user_data)
{
  FbListingPane *self = user_data;

  if (!(fb_session_read (fb_table_pane_get_session (user_data), self->census_last).quality &
        FB_QUALITY_UNKNOWN))
    sort (self);
}

/* Values are sorted as they are now, so that rows do not jump about as the plant runs. Returns FALSE if
 * all are known already. */
static gboolean
start_census (FbListingPane *self)
{
  FbSession *session = fb_table_pane_get_session (FB_TABLE_PANE (self));
  const FbModel *model = fb_session_get_model (session);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));

  self->census_last = (FbRef){ 0 };
  for (guint row = 0; row < self->rows->len; row++)
    {
      FbRef variable = fb_subject_get_variable (model, g_array_index (self->rows, FbRef, row));

      if (variable.id == 0 || fb_model_get (model, variable.id)->scope == FB_SCOPE_MEMBER)
        continue;
      g_array_append_val (variables, variable);
      if (fb_session_read (session, variable).quality & FB_QUALITY_UNKNOWN)
        self->census_last = variable;
    }
  if (self->census_last.id == 0)
    return FALSE;
  self->census = fb_session_watch (session, on_census, NULL, self);
  fb_watch_set_variables (self->census, (FbRef *) (gpointer) variables->data, variables->len);
  return TRUE;
}

/* Up, down, and then as declared. */
static void
on_title_clicked (FbListingPane *self, int column)
{
  gboolean is_again = column == self->sorted_column;

  self->sorted_column = is_again && self->descending ? -1 : column;
  self->descending = is_again && !self->descending;
  fb_grid_show_sort (fb_table_pane_get_grid (FB_TABLE_PANE (self)), self->sorted_column, self->descending);
  g_clear_pointer (&self->census, fb_watch_free);
  if (get_sort (self) != FB_PROPERTY_VALUE || !start_census (self))
    sort (self);
}

/* ---- The listed order ---- */

typedef struct
{
  FbId module, anchor; /* with no anchor, it moves by one place */
  gboolean later;
} Move;

static gboolean
can_reorder (FbListingPane *self)
{
  FbSession *session = fb_table_pane_get_session (FB_TABLE_PANE (self));

  return self->has_modules && fb_station_can_act (session, FB_ENGINEER) &&
         fb_model_get_settings (fb_session_get_model (session))->listed;
}

static char *
build_move (const FbModel *model, gpointer user_data, GError **error)
{
  const Move *move = user_data;

  return move->anchor != 0 ? fb_build_reorder (model, move->module, move->anchor, move->later)
                           : fb_build_shift (model, move->module, move->later);
}

/* The table is put in that order first, so that the row is seen to move. */
static void
move_module (FbListingPane *self, Move move)
{
  FbTablePane *pane = FB_TABLE_PANE (self);

  if (!can_reorder (self) || move.module == 0)
    return;
  if (get_sort (self) != FB_PROPERTY_ORDER)
    {
      int column = 0;

      while (self->columns[column].content != FB_PROPERTY_ORDER)
        column++;
      on_title_clicked (self, column);
      fb_table_pane_reveal (pane, (FbRef){ move.module });
    }
  fb_table_pane_submit (pane, build_move, g_memdup2 (&move, sizeof move), g_free);
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  move_module (FB_LISTING_PANE (widget), (Move){ fb_table_pane_get_current (FB_TABLE_PANE (widget)).id, 0,
                                                 g_str_equal (action, "modules.later") });
}

static void
drop_row (FbTablePane *pane, guint row, guint onto)
{
  FbListingPane *self = FB_LISTING_PANE (pane);
  FbRef module = get_subject (pane, row), anchor = get_subject (pane, onto);

  move_module (self, (Move){ module.id, anchor.id,
                             fb_listing_get_number (self->listing, module, FB_PROPERTY_ORDER) <
                                 fb_listing_get_number (self->listing, anchor, FB_PROPERTY_ORDER) });
}

static void
extend_menu (FbTablePane *pane, GMenu *section, FbRef subject)
{
  g_autofree char *algorithm =
      fb_property_dup_text (fb_table_pane_get_model (pane), subject, FB_PROPERTY_ALGORITHM);

  if (FB_LISTING_PANE (pane)->has_modules)
    fb_menu_append_with_text (section, _ ("_All of This Algorithm"), "win.list-modules", algorithm);
  if (can_reorder (FB_LISTING_PANE (pane)))
    {
      g_menu_append (section, _ ("Run Ea_rlier"), "modules.earlier");
      g_menu_append (section, _ ("Run _Later"), "modules.later");
    }
}

/* ---- The object ---- */

static GtkWidget *
listing_pane_new (FbSession *session, FbItemKind kind, const char *label, const char *filter_label)
{
  FbListingPane *self = g_object_new (FB_TYPE_LISTING_PANE, NULL);
  FbTablePane *pane = FB_TABLE_PANE (self);

  self->has_modules = kind == FB_ITEM_MODULE;
  self->columns = self->has_modules ? module_columns : variable_columns;
  self->listing = fb_listing_new (fb_session_get_catalog (session), kind, read_live, self);
  self->filter = fb_filter_bar_new (filter_label);
  fb_table_pane_set_up (pane, session, self->columns, label, GTK_WIDGET (self->filter));
  gtk_box_prepend (GTK_BOX (self), fb_filter_bar_get_notice (self->filter));
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (on_filter_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->filter, "fill-menu", G_CALLBACK (offer_choices), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (fb_table_pane_get_grid (pane), "title-clicked", G_CALLBACK (on_title_clicked),
                            self);
  return GTK_WIDGET (self);
}

GtkWidget *
fb_variables_pane_new (FbSession *session)
{
  return listing_pane_new (session, FB_ITEM_VARIABLE, _ ("Variables"), _ ("Filter Variables"));
}

GtkWidget *
fb_modules_pane_new (FbSession *session)
{
  return listing_pane_new (session, FB_ITEM_MODULE, _ ("Modules"), _ ("Filter Modules"));
}

static void
fb_listing_pane_dispose (GObject *object)
{
  g_clear_pointer (&FB_LISTING_PANE (object)->census, fb_watch_free);
  G_OBJECT_CLASS (fb_listing_pane_parent_class)->dispose (object);
  g_clear_pointer (&FB_LISTING_PANE (object)->listing, fb_listing_free);
}

static void
fb_listing_pane_class_init (FbListingPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_listing_pane_dispose;
  table_class->sorts = TRUE;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->describe = describe;
  table_class->note_changes = note_changes;
  table_class->extend_menu = extend_menu;
  table_class->drop_row = drop_row;
  gtk_widget_class_install_action (widget_class, "modules.earlier", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "modules.later", NULL, on_move);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_CONTROL_MASK, "modules.earlier", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_CONTROL_MASK, "modules.later", NULL);
}

static void
fb_listing_pane_init (FbListingPane *self)
{
  self->sorted_column = -1;
}
