#include "ui/fb-block-palette.h"

#include "canvas/fb-drag.h"
#include "engine/algorithms/fb-registry.h"
#include "engine/model/fb-composite.h"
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

  FbSession *session;
  FbPaletteRow *composites; /* their heading */
  gboolean has_composites, is_searching;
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
  return row->block ? row->heading->is_open : row != self->composites || self->has_composites;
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
    fb_palette_row_match (get_row (self, i), search);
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
    gtk_widget_activate_action (GTK_WIDGET (self), "win.add-module", "s", row->block);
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

  if (row && row->composite != 0)
    fb_page_menu_pop_up (widget, fb_session_get_model (self->session), (FbPage){ row->composite }, x, y);
}

static FbPaletteRow *
add_row (FbBlockPalette *self, FbPaletteRow *row)
{
  row->order = self->n_made++;
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
list_composites (FbBlockPalette *self)
{
  const FbModel *model = self->session ? fb_session_get_model (self->session) : NULL;
  g_autoptr (GPtrArray) composites =
      model ? fb_outline_list_kind (model, FB_ITEM_COMPOSITE) : g_ptr_array_new ();
  g_autoptr (GArray) no_members = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (int i = 0; get_row (self, i);)
    if (get_row (self, i)->composite != 0)
      gtk_list_box_remove (self->list, GTK_WIDGET (get_row (self, i)));
    else
      i++;
  for (guint i = 0; i < composites->len; i++)
    {
      const FbItem *item = composites->pdata[i];
      const FbAlgorithm *picture = fb_composite_describe_members (model, item, no_members, NULL);

      add_row (self, fb_palette_row_new (self->composites, picture, item->name, item->name))->composite =
          item->id;
    }
  self->has_composites = composites->len > 0;
  arrange (self);
}

static void
on_model_changed (FbBlockPalette *self, const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if ((change->after ? change->after : change->before)->kind == FB_ITEM_COMPOSITE)
        {
          list_composites (self);
          return;
        }
    }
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

  /* Only the library's first group starts open, so that the headings of the others are in sight. */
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
  list_composites (self);
}

void
fb_block_palette_search (FbBlockPalette *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->palette_search));
  gtk_editable_select_region (self->palette_search, 0, -1);
}
