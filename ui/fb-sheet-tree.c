#include "ui/fb-sheet-tree.h"

#include "ui/fb-click-guard.h"
#include "ui/fb-page-menu.h"
#include "ui/fb-sheet-row.h"
#include "ui/fb-tab-stop.h"

/* A project with no more sheets than this opens with all of them in sight. */
#define FEW_SHEETS 12

struct _FbSheetTree
{
  AdwBin parent_instance;

  GtkWidget *heading, *scroller, *sheets;
  GtkSingleSelection *selection;
  GListStore *rows;

  FbSession *session;
  FbPage page;
  GHashTable *expanded;
  guint scroll_source;
};

G_DEFINE_FINAL_TYPE (FbSheetTree, fb_sheet_tree, ADW_TYPE_BIN)

/* Returns: (transfer none) (nullable). */
static FbOutlineRow *
get_row (FbSheetTree *self, guint position)
{
  g_autoptr (FbOutlineRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  return row;
}

/* With no such row, nothing is selected. */
static void
select_page (FbSheetTree *self, FbPage page)
{
  guint position = 0;

  while (get_row (self, position) && !fb_page_is (get_row (self, position)->page, page))
    position++;
  gtk_single_selection_set_selected (self->selection,
                                     get_row (self, position) ? position : GTK_INVALID_LIST_POSITION);
}

/* Only the rows that differ are replaced, so that the list stays where it was scrolled to. */
static void
refresh (FbSheetTree *self)
{
  g_autoptr (GPtrArray) rows =
      fb_outline_list (fb_session_get_model (self->session), self->expanded, self->page);
  guint start = 0, old_end = g_list_model_get_n_items (G_LIST_MODEL (self->rows)), end = rows->len;

  while (start < MIN (old_end, end) && fb_outline_row_equal (get_row (self, start), rows->pdata[start]))
    start++;
  for (;
       start < MIN (old_end, end) && fb_outline_row_equal (get_row (self, old_end - 1), rows->pdata[end - 1]);
       end--)
    old_end--;
  if (start < MAX (old_end, end))
    g_list_store_splice (self->rows, start, old_end - start, rows->pdata + start, end - start);
  gtk_widget_set_visible (self->scroller, rows->len > 1 || self->page.sheet != 0);
  select_page (self, self->page);
}

static void
on_model_changed (FbSheetTree *self, const FbChanges *changes)
{
  /* A sheet that is moved stays in sight. */
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (change->before && change->after && change->after->kind == FB_ITEM_SHEET &&
          change->before->parent != change->after->parent)
        fb_outline_expand_to (fb_session_get_model (self->session), self->expanded, (FbPage){ change->id });
    }
  if (fb_outline_is_changed (changes))
    refresh (self);
}

static void
toggle (FbSheetTree *self, FbId id)
{
  if (!g_hash_table_remove (self->expanded, GUINT_TO_POINTER (id)))
    g_hash_table_add (self->expanded, GUINT_TO_POINTER (id));
  refresh (self);
}

static void
activate_toggle (GtkWidget *widget, const char *action, GVariant *id)
{
  toggle (FB_SHEET_TREE (widget), g_variant_get_uint32 (id));
}

static void
on_row_activated (FbSheetTree *self, guint position)
{
  const FbOutlineRow *row = get_row (self, position);

  if (!row->is_heading)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-page", "(uu)", row->page.sheet,
                                row->page.instance);
}

static void
pop_up (FbSheetTree *self, GtkWidget *sheet_row, double x, double y)
{
  const FbOutlineRow *row = sheet_row ? fb_sheet_row_get_row (FB_SHEET_ROW (sheet_row)) : NULL;

  if (row && !row->is_heading)
    fb_page_menu_pop_up (GTK_WIDGET (self), fb_session_get_model (self->session), row->page, x, y);
}

static void
on_secondary_click (GtkWidget *widget, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);

  pop_up (FB_SHEET_TREE (widget), picked ? gtk_widget_get_ancestor (picked, FB_TYPE_SHEET_ROW) : NULL, x, y);
}

/* A row that changes is replaced, and so loses the focus. */
static void
focus_row (FbSheetTree *self, FbId id)
{
  for (GtkWidget *item = gtk_widget_get_first_child (self->sheets); item;
       item = gtk_widget_get_next_sibling (item))
    if (fb_sheet_row_get_row (FB_SHEET_ROW (gtk_widget_get_first_child (item)))->id == id)
      gtk_widget_grab_focus (item);
}

static gboolean
on_key_pressed (FbSheetTree *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *item = gtk_widget_get_focus_child (self->sheets);
  GtkWidget *sheet_row = item ? gtk_widget_get_first_child (item) : NULL;
  g_autoptr (FbOutlineRow) row =
      sheet_row ? g_object_ref (fb_sheet_row_get_row (FB_SHEET_ROW (sheet_row))) : NULL;
  double x, y;

  if (!row)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    {
      if (row->has_children && row->is_expanded == (key == GDK_KEY_Left))
        toggle (self, row->id);
      focus_row (self, row->id);
    }
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    {
      gtk_widget_translate_coordinates (item, GTK_WIDGET (self), 0, gtk_widget_get_height (item), &x, &y);
      pop_up (self, sheet_row, x, y);
    }
  else if ((key == GDK_KEY_F2 || key == GDK_KEY_Delete) && row->page.instance == 0)
    gtk_widget_activate_action (item, key == GDK_KEY_F2 ? "win.rename-page" : "win.delete-page", "u",
                                row->id);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (FB_TYPE_SHEET_ROW, NULL));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  fb_sheet_row_show (FB_SHEET_ROW (gtk_list_item_get_child (item)), gtk_list_item_get_item (item));
}

/* A paned gives its first child the least that it asks for, so that is as much as the rows need. */
static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural;
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
}

static gboolean
fb_sheet_tree_grab_focus (GtkWidget *widget)
{
  FbSheetTree *self = FB_SHEET_TREE (widget);

  for (GtkWidget *item = gtk_widget_get_first_child (self->sheets); item;
       item = gtk_widget_get_next_sibling (item))
    if (gtk_widget_get_mapped (item) && (gtk_widget_get_state_flags (item) & GTK_STATE_FLAG_SELECTED))
      return gtk_widget_grab_focus (item);
  return gtk_widget_grab_focus (gtk_widget_get_last_child (self->heading));
}

static void
fb_sheet_tree_dispose (GObject *object)
{
  FbSheetTree *self = FB_SHEET_TREE (object);

  g_clear_handle_id (&self->scroll_source, g_source_remove);
  g_clear_pointer (&self->expanded, g_hash_table_unref);
  g_clear_object (&self->session);
  g_clear_object (&self->rows);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_SHEET_TREE);
  G_OBJECT_CLASS (fb_sheet_tree_parent_class)->dispose (object);
}

static void
fb_sheet_tree_class_init (FbSheetTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_sheet_tree_dispose;
  widget_class->grab_focus = fb_sheet_tree_grab_focus;
  gtk_widget_class_install_action (widget_class, "tree.toggle", "u", activate_toggle);

  g_type_ensure (FB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-sheet-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, FbSheetTree, heading);
  gtk_widget_class_bind_template_child (widget_class, FbSheetTree, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbSheetTree, sheets);
  gtk_widget_class_bind_template_child (widget_class, FbSheetTree, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, set_up_item);
  gtk_widget_class_bind_template_callback (widget_class, bind_item);
}

static void
fb_sheet_tree_init (FbSheetTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_secondary_click_attach (GTK_WIDGET (self), on_secondary_click);
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_custom_layout_new (NULL, measure, allocate));
  self->expanded = g_hash_table_new (NULL, NULL);
  self->rows = g_list_store_new (FB_TYPE_OUTLINE_ROW);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->rows));
  fb_sheet_drop_attach (self->heading);
}

void
fb_sheet_tree_set_session (FbSheetTree *self, FbSession *session)
{
  g_autoptr (GPtrArray) sheets = NULL;

  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_set_object (&self->session, session);
  g_hash_table_remove_all (self->expanded);
  g_list_store_remove_all (self->rows);
  if (!session)
    return;

  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_hash_table_add (self->expanded, GUINT_TO_POINTER (FB_OUTLINE_HEADING (FB_ITEM_PANEL)));
  sheets = fb_outline_list_kind (fb_session_get_model (session), FB_ITEM_SHEET);
  for (guint i = 0; sheets->len <= FEW_SHEETS && i < sheets->len; i++)
    g_hash_table_add (self->expanded, GUINT_TO_POINTER (((const FbItem *) sheets->pdata[i])->id));
}

static void
scroll_to_selected (gpointer data)
{
  FbSheetTree *self = data;
  guint position = gtk_single_selection_get_selected (self->selection);

  self->scroll_source = 0;
  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (self->sheets, "list.scroll-to-item", "u", position);
}

void
fb_sheet_tree_set_page (FbSheetTree *self, FbPage page)
{
  self->page = page;
  fb_outline_expand_to (fb_session_get_model (self->session), self->expanded, page);
  refresh (self);

  /* The list can scroll only to rows that it has laid out. */
  if (!self->scroll_source)
    self->scroll_source = g_idle_add_once (scroll_to_selected, self);
}
