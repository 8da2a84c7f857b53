#include "ui/panes/fb-watch-pane.h"

#include "canvas/fb-access.h"
#include "engine/query/fb-list-edits.h"
#include "ui/panes/fb-menus.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define FIRST_NAME "Watch"

static const FbGridColumn columns[] = {
  { N_ ("Tag"), 170, FB_PROPERTY_NAME, FB_GRID_EXPANDS },
  { N_ ("Value"), 120, FB_PROPERTY_VALUE, FB_GRID_NUMBERS | FB_GRID_ICONS },
  { N_ ("Unit"), 70, FB_PROPERTY_UNIT },
  { N_ ("Description"), 200, FB_PROPERTY_DESC, FB_GRID_EXPANDS },
  { N_ ("Sheet"), 110, FB_PROPERTY_SHEET },
  { NULL },
};

struct _FbWatchPane
{
  FbTablePane parent_instance;

  GtkMenuButton *chooser;
  GtkLabel *chooser_label;
  FbId list; /* or 0 */
  GArray *rows;
};

G_DEFINE_FINAL_TYPE (FbWatchPane, fb_watch_pane, FB_TYPE_TABLE_PANE)

/* What a command is built from. */
typedef struct
{
  FbWatchPane *pane;
  FbId list;
  FbRef variable;
  char *text;
} Wish;

static const FbItem *
find_list_after (const FbModel *model, const FbItem *item)
{
  do
    item = fb_model_next (model, item);
  while (item != NULL && item->kind != FB_ITEM_WATCH);
  return item;
}

static guint
refresh (FbTablePane *pane)
{
  FbWatchPane *self = FB_WATCH_PANE (pane);
  const FbItem *list = fb_model_get (fb_table_pane_get_model (pane), self->list);

  g_array_set_size (self->rows, 0);
  for (int i = 0; list != NULL && i < list->n_bindings; i++)
    g_array_append_val (self->rows, list->bindings[i].to);
  gtk_label_set_text (self->chooser_label, list != NULL ? list->name : _ ("Lists"));
  return self->rows->len;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return g_array_index (FB_WATCH_PANE (pane)->rows, FbRef, row);
}

/* A list that is made here is shown, and one that goes gives way to the first. */
static void
note_changes (FbTablePane *pane, const FbChanges *changes)
{
  FbWatchPane *self = FB_WATCH_PANE (pane);
  const FbModel *model = fb_table_pane_get_model (pane);

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (change->before == NULL && change->after->kind == FB_ITEM_WATCH &&
          (self->list == 0 || fb_session_is_submitting (fb_table_pane_get_session (pane))))
        self->list = change->id;
    }
  if (self->list != 0 && fb_model_get (model, self->list) == NULL)
    {
      const FbItem *first = find_list_after (model, NULL);

      self->list = first != NULL ? first->id : 0;
    }
}

void
fb_watch_pane_show_list (FbWatchPane *self, FbId list)
{
  self->list = list;
  fb_table_pane_restart (FB_TABLE_PANE (self));
}

/* ---- Commands ---- */

/* It is freed when its command has been answered. */
static void
wish_free (gpointer data)
{
  g_autofree Wish *wish = data;
  FbTablePane *pane = FB_TABLE_PANE (wish->pane);

  if (wish->variable.id != 0 && wish->text != NULL && fb_table_pane_get_session (pane) != NULL)
    fb_table_pane_reveal (pane, wish->variable);
  g_free (wish->text);
}

static void
submit (FbWatchPane *self, FbBuildFunc build, FbRef variable, const char *text)
{
  Wish wish = { self, self->list, variable, g_strdup (text) };

  fb_table_pane_submit (FB_TABLE_PANE (self), build, g_memdup2 (&wish, sizeof wish), wish_free);
}

static char *
build_add (const FbModel *model, gpointer user_data, GError **error)
{
  Wish *wish = user_data;
  const FbItem *list = fb_model_get (model, wish->pane->list);
  g_autofree char *name = list != NULL ? g_strdup (list->name) : fb_model_make_name (model, FIRST_NAME);

  fb_model_resolve (model, wish->text, &wish->variable, NULL);
  return fb_build_watch (model, name, wish->text, error);
}

static char *
build_remove (const FbModel *model, gpointer user_data, GError **error)
{
  const Wish *wish = user_data;

  return fb_build_unwatch (model, wish->list, wish->variable);
}

static char *
build_new (const FbModel *model, gpointer user_data, GError **error)
{
  g_autofree char *name = fb_model_make_name (model, FIRST_NAME);

  return g_strconcat ("watch ", name, NULL);
}

static char *
build_rename (const FbModel *model, gpointer user_data, GError **error)
{
  const Wish *wish = user_data;

  return fb_property_build_edit (model, (FbRef){ wish->list }, FB_PROPERTY_NAME, wish->text, error);
}

static char *
build_delete (const FbModel *model, gpointer user_data, GError **error)
{
  const FbItem *list = fb_model_get (model, ((const Wish *) user_data)->list);

  return list != NULL ? g_strconcat ("delete ", list->name, NULL) : NULL;
}

void
fb_watch_pane_add_tag (FbWatchPane *self, const char *tag)
{
  submit (self, build_add, (FbRef){ 0 }, tag);
}

static void
drop_tag (FbTablePane *pane, const char *tag)
{
  fb_watch_pane_add_tag (FB_WATCH_PANE (pane), tag);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  submit (FB_WATCH_PANE (widget), build_remove, fb_table_pane_get_current (FB_TABLE_PANE (widget)), NULL);
}

static void
extend_menu (FbTablePane *pane, GMenu *section, FbRef subject)
{
  if (fb_station_has_role (fb_table_pane_get_session (pane), FB_ENGINEER))
    g_menu_append (section, _ ("_Remove from List"), "watch.remove");
}

/* ---- The menu of lists ---- */

static void
on_choose (GSimpleAction *action, GVariant *list, gpointer self)
{
  fb_watch_pane_show_list (self, g_variant_get_uint32 (list));
}

static void
on_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  submit (self, build_new, (FbRef){ 0 }, NULL);
}

static void
on_delete (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  submit (self, build_delete, (FbRef){ 0 }, NULL);
}

static void
on_named (FbWatchPane *self, const char *response, AdwMessageDialog *dialog)
{
  g_autofree char *name =
      g_strdup (gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog))));

  submit (self, build_rename, (FbRef){ 0 }, g_strstrip (name));
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbWatchPane *self = user_data;
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      parent, _ ("Rename Watch List"), _ ("A name has letters, digits, _ and -, but no spaces.")));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", gtk_label_get_text (self->chooser_label),
                                   "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Name"), -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "rename", _ ("_Rename"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "rename", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "rename");
  g_signal_connect_object (dialog, "response::rename", G_CALLBACK (on_named), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
fill_menu (GtkMenuButton *button, gpointer user_data)
{
  FbWatchPane *self = user_data;
  const FbModel *model = fb_table_pane_get_model (user_data);
  g_autofree char *chosen = g_strdup_printf ("uint32 %u", self->list);
  const GActionEntry entries[] = {
    { "choose", on_choose, "u", chosen },
    { "new", on_new },
    { "rename", on_rename },
    { "delete", on_delete },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new (), commands = g_menu_new ();

  for (const FbItem *list = NULL; (list = find_list_after (model, list));)
    {
      g_autofree char *action = g_strdup_printf ("lists.choose(uint32 %u)", list->id);
      g_autofree char *label = fb_menu_escape (list->name);

      g_menu_append (menu, label, action);
    }
  g_menu_append (commands, _ ("_New List"), "lists.new");
  if (self->list != 0)
    {
      g_menu_append (commands, _ ("_Rename List…"), "lists.rename");
      g_menu_append (commands, _ ("_Delete List"), "lists.delete");
    }
  if (fb_station_has_role (fb_table_pane_get_session (user_data), FB_ENGINEER))
    g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "lists", G_ACTION_GROUP (actions));
  fb_menu_give_to_button (menu, button, GTK_WIDGET (button));
}

/* ---- The object ---- */

GtkWidget *
fb_watch_pane_new (FbSession *session)
{
  FbWatchPane *self = g_object_new (FB_TYPE_WATCH_PANE, NULL);
  const FbItem *first = find_list_after (fb_session_get_model (session), NULL);

  self->list = first != NULL ? first->id : 0;
  self->chooser_label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
  self->chooser = g_object_new (GTK_TYPE_MENU_BUTTON, "name", "watch-lists", "child", self->chooser_label,
                                "always-show-arrow", TRUE, "tooltip-text", _ ("Watch Lists"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chooser), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Watch Lists"), -1);
  gtk_menu_button_set_create_popup_func (self->chooser, fill_menu, self, NULL);
  fb_table_pane_set_up (FB_TABLE_PANE (self), session, columns, _ ("Watch List"), GTK_WIDGET (self->chooser));
  fb_table_pane_set_empty_text (FB_TABLE_PANE (self), _ ("Nothing Watched"),
                                _ ("Drag a tag here, or choose Watch in its menu."));
  return GTK_WIDGET (self);
}

static void
fb_watch_pane_finalize (GObject *object)
{
  g_array_unref (FB_WATCH_PANE (object)->rows);
  G_OBJECT_CLASS (fb_watch_pane_parent_class)->finalize (object);
}

static void
fb_watch_pane_class_init (FbWatchPaneClass *klass)
{
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_watch_pane_finalize;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->note_changes = note_changes;
  table_class->extend_menu = extend_menu;
  table_class->drop_tag = drop_tag;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "watch.remove", NULL, on_remove);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Delete, 0, "watch.remove", NULL);
}

static void
fb_watch_pane_init (FbWatchPane *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbRef));
}
