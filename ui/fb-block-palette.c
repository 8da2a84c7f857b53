#include "ui/fb-block-palette.h"

#include "canvas/fb-drag.h"
#include "canvas/panel/fb-panel-types.h"
#include "engine/algorithms/fb-registry.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "ui/builder/fb-session-panels.h"
#include "ui/fb-click-guard.h"
#include "ui/fb-glyph-icon.h"
#include "ui/fb-outline.h"
#include "ui/fb-page-menu.h"
#include "ui/fb-palette-row.h"
#include "ui/fb-tab-stop.h"

#include <glib/gi18n-lib.h>

struct _FbBlockPalette
{
  AdwBin parent_instance;

  GtkEditable *palette_search;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkLabel *no_match;
  GtkWidget *import_svg;

  FbSession *session;
  FbPaletteRow *composites, *symbols; /* their headings; the second is made with the instruments */
  FbPaletteRow *loaded;               /* the heading of the libraries' instruments */
  gconstpointer instruments;          /* the list that those are from */
  gboolean is_for_panels, is_searching;
  const char *suited; /* the name of the heading that was opened for the last panel */
  int n_made;
};

G_DEFINE_FINAL_TYPE (FbBlockPalette, fb_block_palette, ADW_TYPE_BIN)

static FbPaletteRow *
get_row (FbBlockPalette *self, int index)
{
  return FB_PALETTE_ROW (gtk_list_box_get_row_at_index (self->list, index));
}

static gboolean
filter_row (GtkListBoxRow *list_row, gpointer data)
{
  FbBlockPalette *self = data;
  FbPaletteRow *row = FB_PALETTE_ROW (list_row);

  if (self->is_searching)
    return row->score > 0;
  return row->heading->is_for_panels == self->is_for_panels &&
         (row->block ? row->heading->is_open : row->n_rows > 0);
}

static int
compare_rows (GtkListBoxRow *first, GtkListBoxRow *second, gpointer self)
{
  FbPaletteRow *a = FB_PALETTE_ROW (first), *b = FB_PALETTE_ROW (second);

  if (FB_BLOCK_PALETTE (self)->is_searching && a->score != b->score)
    return b->score - a->score;
  return a->heading != b->heading ? a->heading->order - b->heading->order : a->order - b->order;
}

static void
arrange (FbBlockPalette *self)
{
  g_autoptr (FbSearch) search = fb_search_new (gtk_editable_get_text (self->palette_search));

  self->is_searching = !fb_search_is_empty (search);
  for (int i = 0; get_row (self, i); i++)
    if (get_row (self, i)->heading->is_for_panels == self->is_for_panels)
      fb_palette_row_match (get_row (self, i), search);
    else
      get_row (self, i)->score = 0;
  gtk_list_box_invalidate_sort (self->list);
  gtk_list_box_invalidate_filter (self->list);
}

/* Selects the best match, which is the one that Enter adds. */
static void
on_search_changed (FbBlockPalette *self)
{
  arrange (self);
  gtk_list_box_select_row (self->list, self->is_searching && get_row (self, 0)->score > 0
                                           ? GTK_LIST_BOX_ROW (get_row (self, 0))
                                           : NULL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
on_row_activated (FbBlockPalette *self, FbPaletteRow *row)
{
  if (row->block)
    gtk_widget_activate_action (
        GTK_WIDGET (self), self->is_for_panels ? "win.add-instrument" : "win.add-module", "s", row->block);
  else
    {
      fb_palette_row_set_open (row, !row->is_open);
      gtk_list_box_invalidate_filter (self->list);
    }
}

static void
on_search_activated (FbBlockPalette *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (!row)
    return;
  on_row_activated (self, FB_PALETTE_ROW (row));
  gtk_editable_set_text (self->palette_search, "");
}

static void
on_search_stopped (FbBlockPalette *self)
{
  gtk_editable_set_text (self->palette_search, "");
}

static FbPaletteRow *
pick_row (FbBlockPalette *self, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  return picked ? FB_PALETTE_ROW (gtk_widget_get_ancestor (picked, FB_TYPE_PALETTE_ROW)) : NULL;
}

/* A block needs a double click, but a heading only one. */
static void
on_pressed (FbBlockPalette *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  FbPaletteRow *row = pick_row (self, x, y);

  if (!row || row->block)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  on_row_activated (self, row);
}

static void
on_secondary_click (GtkWidget *widget, double x, double y)
{
  FbBlockPalette *self = FB_BLOCK_PALETTE (widget);
  FbPaletteRow *row = pick_row (self, x, y);

  if (row && row->item != 0)
    fb_page_menu_pop_up (widget, fb_session_get_model (self->session), (FbPage){ row->item }, x, y);
}

static FbPaletteRow *
add_row (FbBlockPalette *self, FbPaletteRow *row)
{
  row->order = self->n_made++;
  row->heading->n_rows += row != row->heading;
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
remove_rows (FbBlockPalette *self, FbPaletteRow *heading)
{
  for (int i = 0; get_row (self, i);)
    if (get_row (self, i)->heading == heading && get_row (self, i) != heading)
      gtk_list_box_remove (self->list, GTK_WIDGET (get_row (self, i)));
    else
      i++;
  heading->n_rows = 0;
}

/* One that cannot be drawn is left out; the tree and Problems lead to it. */
static void
list_symbols (FbBlockPalette *self)
{
  g_autoptr (GPtrArray) symbols = NULL;

  if (!self->symbols)
    return;
  remove_rows (self, self->symbols);
  if (self->session)
    symbols = fb_outline_list_kind (fb_session_get_model (self->session), FB_ITEM_SYMBOL);
  for (guint i = 0; symbols && i < symbols->len; i++)
    {
      const FbItem *item = symbols->pdata[i];
      const FbInstrumentType *type =
          fb_panel_types_get (fb_session_get_panel_types (self->session), item, NULL);

      if (type)
        add_row (self, fb_palette_row_new_instrument (self->symbols, type))->item = item->id;
    }
  arrange (self);
}

static FbPaletteRow *
add_panel_heading (FbBlockPalette *self, const char *group)
{
  FbPaletteRow *heading = fb_palette_row_new_heading (group);

  heading->is_for_panels = TRUE;
  return add_row (self, heading);
}

static void
list_loaded_instruments (FbBlockPalette *self)
{
  const FbInstrumentType *const *types = fb_panel_list_instruments ();

  if (!self->loaded || self->instruments == types)
    return;
  self->instruments = types;
  remove_rows (self, self->loaded);
  for (int i = 0; types[i]; i++)
    if (g_str_equal (types[i]->group, FB_LOADED_GROUP))
      add_row (self, fb_palette_row_new_instrument (self->loaded, types[i]));
  arrange (self);
}

static void
list_instruments (FbBlockPalette *self)
{
  const FbInstrumentType *const *types = fb_instrument_types_list ();
  FbPaletteRow *heading = NULL;

  self->symbols = add_panel_heading (self, N_ ("Symbols"));
  fb_palette_row_set_open (self->symbols, TRUE);
  for (int i = 0; types[i] && !g_str_equal (types[i]->group, FB_LOADED_GROUP); i++)
    {
      if (i == 0 || !g_str_equal (types[i]->group, types[i - 1]->group))
        heading = add_panel_heading (self, types[i]->group);
      add_row (self, fb_palette_row_new_instrument (heading, types[i]));
    }
  self->loaded = add_panel_heading (self, FB_LOADED_GROUP);
  list_loaded_instruments (self);
  list_symbols (self);
}

static void
show_purpose (FbBlockPalette *self)
{
  g_object_set (self->palette_search, "placeholder-text",
                self->is_for_panels ? _ ("Search instruments") : _ ("Search blocks"), NULL);
  gtk_label_set_text (self->no_match,
                      self->is_for_panels
                          ? _ ("No instrument matches. Try what it shows, such as “level” or “switch”.")
                          : _ ("No block matches. Try what it does, such as “delay” or “limit”."));
  gtk_widget_set_visible (self->import_svg, self->is_for_panels);
}

static void
list_composites (FbBlockPalette *self)
{
  const FbModel *model = self->session ? fb_session_get_model (self->session) : NULL;
  g_autoptr (GPtrArray) composites =
      model ? fb_outline_list_kind (model, FB_ITEM_COMPOSITE) : g_ptr_array_new ();
  g_autoptr (GArray) no_members = g_array_new (FALSE, FALSE, sizeof (FbId));

  remove_rows (self, self->composites);
  for (guint i = 0; i < composites->len; i++)
    {
      const FbItem *item = composites->pdata[i];
      const FbAlgorithm *picture = fb_composite_describe_members (model, item, no_members, NULL);

      add_row (self, fb_palette_row_new (self->composites, picture, item->name, item->name))->item = item->id;
    }
  arrange (self);
}

/* A group that only libraries have comes before all others, and starts open. */
static FbPaletteRow *
get_heading (FbBlockPalette *self, const char *group)
{
  g_autofree char *name = g_strconcat ("group:", group, NULL);
  FbPaletteRow *heading;

  for (int i = 0; (heading = get_row (self, i)); i++)
    if (!heading->is_for_panels && heading != self->composites &&
        g_str_equal (gtk_widget_get_name (GTK_WIDGET (heading)), name))
      return heading;
  heading = add_row (self, fb_palette_row_new_heading (group));
  heading->order -= G_MAXINT / 2;
  fb_palette_row_set_open (heading, TRUE);
  return heading;
}

static void
list_libraries (FbBlockPalette *self)
{
  const FbModel *model = self->session ? fb_session_get_model (self->session) : NULL;
  const GPtrArray *algorithms = fb_model_get_libraries (model)->algorithms;
  FbPaletteRow *row;

  for (int i = 0; (row = get_row (self, i));)
    if (row->is_from_library)
      {
        row->heading->n_rows--;
        gtk_list_box_remove (self->list, GTK_WIDGET (row));
      }
    else
      i++;
  for (guint i = 0; i < algorithms->len; i++)
    {
      const FbAlgorithm *algorithm = algorithms->pdata[i];

      if (fb_algorithm_get_origin (algorithm))
        add_row (self,
                 fb_palette_row_new_from_library (get_heading (self, algorithm->group), algorithm, model));
    }
  if (self->is_searching)
    on_search_changed (self);
  else
    arrange (self);
}

static gboolean
is_of_symbol (const FbModel *model, const FbItem *item)
{
  const FbItem *holder = item && item->kind == FB_ITEM_INSTRUMENT ? fb_model_get (model, item->parent) : item;

  return holder && holder->kind == FB_ITEM_SYMBOL;
}

static void
on_model_changed (FbBlockPalette *self, const FbChanges *changes)
{
  const FbModel *model = fb_session_get_model (self->session);
  gboolean has_composite = FALSE, has_symbol = FALSE;

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      has_composite |= (change->after ? change->after : change->before)->kind == FB_ITEM_COMPOSITE;
      has_symbol |= is_of_symbol (model, change->before) || is_of_symbol (model, change->after);
    }
  if (has_composite)
    list_composites (self);
  if (has_symbol)
    list_symbols (self);
  list_loaded_instruments (self);
}

static void
fb_block_palette_dispose (GObject *object)
{
  FbBlockPalette *self = FB_BLOCK_PALETTE (object);

  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_BLOCK_PALETTE);
  G_OBJECT_CLASS (fb_block_palette_parent_class)->dispose (object);
}

static void
fb_block_palette_class_init (FbBlockPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_block_palette_dispose;

  g_type_ensure (FB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-block-palette.ui");
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, palette_search);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, list);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, no_match);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, import_svg);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
}

static void
fb_block_palette_init (FbBlockPalette *self)
{
  FbPaletteRow *heading;

  gtk_widget_init_template (GTK_WIDGET (self));
  fb_secondary_click_attach (GTK_WIDGET (self), on_secondary_click);

  self->composites = add_row (self, fb_palette_row_new_heading (N_ ("Composites")));
  fb_palette_row_set_open (self->composites, TRUE);
  heading = add_row (self, fb_palette_row_new_heading (fb_variable_picture.group));
  fb_palette_row_set_open (heading, TRUE);
  add_row (self, fb_palette_row_new (heading, &fb_variable_picture, FB_DRAG_VARIABLE,
                                     _ (fb_variable_picture.name)));
  add_row (self, fb_palette_row_new (heading, &fb_note_picture, FB_DRAG_NOTE, _ (fb_note_picture.name)));

  /* Only the first standard group starts open, so that the headings of the others are in sight. */
  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);

      if (i == 0 || !g_str_equal (algorithm->group, fb_registry_get (i - 1)->group))
        {
          heading = add_row (self, fb_palette_row_new_heading (algorithm->group));
          fb_palette_row_set_open (heading, i == 0);
        }
      add_row (self, fb_palette_row_new (heading, algorithm, algorithm->name, algorithm->name));
    }

  gtk_list_box_set_filter_func (self->list, filter_row, self, NULL);
  gtk_list_box_set_sort_func (self->list, compare_rows, self, NULL);
  show_purpose (self);
}

void
fb_block_palette_set_session (FbBlockPalette *self, FbSession *session)
{
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_set_object (&self->session, session);
  if (session)
    g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self,
                             G_CONNECT_SWAPPED);
  if (session)
    g_signal_connect_object (session, "libraries-changed", G_CALLBACK (list_libraries), self,
                             G_CONNECT_SWAPPED);
  gtk_editable_set_text (self->palette_search, "");
  list_libraries (self);
  list_composites (self);
  list_symbols (self);
}

/* Returns whether that is another than before. What the user opened stays so until then. */
static gboolean
open_group (FbBlockPalette *self, const char *name)
{
  if (g_strcmp0 (self->suited, name) == 0)
    return FALSE;
  self->suited = name;
  for (int i = 0; get_row (self, i); i++)
    if (get_row (self, i)->is_for_panels && get_row (self, i) != self->symbols)
      fb_palette_row_set_open (get_row (self, i),
                               g_str_equal (gtk_widget_get_name (GTK_WIDGET (get_row (self, i))), name));
  return TRUE;
}

void
fb_block_palette_set_page (FbBlockPalette *self, FbPage page)
{
  const FbModel *model = fb_session_get_model (self->session);
  gboolean is_for_panels = fb_page_is_panel (model, page), is_changed = is_for_panels != self->is_for_panels;

  self->is_for_panels = is_for_panels;
  if (is_for_panels && !self->symbols)
    list_instruments (self);
  if (is_for_panels)
    is_changed |= open_group (self, fb_panel_is_hard (fb_model_get (model, page.sheet)) ? "group:Hard panel"
                                                                                        : "group:Mimic");
  if (!is_changed)
    return;
  show_purpose (self);
  gtk_editable_set_text (self->palette_search, "");
  on_search_changed (self);
}

void
fb_block_palette_search (FbBlockPalette *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->palette_search));
  gtk_editable_select_region (self->palette_search, 0, -1);
}
