#include "ui/panes/fb-filter-bar.h"

#include "ui/panes/fb-menus.h"

#include <glib/gi18n-lib.h>

static const char *const action_names[FB_N_CHOICES] = { "system", "flag", "kind" };

struct _FbFilterBar
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GMenu *menu;
  GSimpleAction *actions[FB_N_CHOICES];
  GtkWidget *notice;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (FbFilterBar, fb_filter_bar, GTK_TYPE_BOX)

static void
emit_changed (FbFilterBar *self)
{
  g_signal_emit_by_name (self, "changed");
}

const char *
fb_filter_bar_get_text (FbFilterBar *self)
{
  return gtk_editable_get_text (self->entry);
}

const char *
fb_filter_bar_get_choice (FbFilterBar *self, FbChoice choice)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (self->actions[choice]));
  const char *value = g_variant_get_string (state, NULL); /* the action keeps it */

  return *value != '\0' ? value : NULL;
}

void
fb_filter_bar_reset (FbFilterBar *self, FbChoice choice, const char *value)
{
  gtk_editable_set_text (self->entry, "");
  for (FbChoice i = 0; i < FB_N_CHOICES; i++)
    g_simple_action_set_state (self->actions[i],
                               g_variant_new_string (i == choice && value != NULL ? value : ""));
}

static void
show_all (FbFilterBar *self)
{
  fb_filter_bar_reset (self, FB_CHOICE_KIND, NULL);
}

static void
on_stop_search (GtkEditable *entry)
{
  gtk_editable_set_text (entry, "");
}

static void
append_value (GMenu *menu, FbChoice choice, const char *label, const char *value)
{
  g_autofree char *action = g_strconcat ("filter.", action_names[choice], NULL);
  g_autofree char *plain = fb_menu_escape (label);

  fb_menu_append_with_text (menu, plain, action, value);
}

void
fb_filter_bar_offer (FbFilterBar *self, FbChoice choice, const char *title, const char *const *values)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  append_value (menu, choice, _ ("Any"), "");
  for (; *values != NULL; values++)
    append_value (menu, choice, *values, *values);
  g_menu_append_submenu (self->menu, title, G_MENU_MODEL (menu));
}

static void
fill_menu (GtkMenuButton *button, gpointer user_data)
{
  FbFilterBar *self = user_data;

  g_clear_object (&self->menu);
  self->menu = g_menu_new ();
  g_signal_emit_by_name (self, "fill-menu");
  fb_menu_give_to_button (self->menu, button, GTK_WIDGET (self->entry));
}

GtkWidget *
fb_filter_bar_get_notice (FbFilterBar *self)
{
  return self->notice;
}

void
fb_filter_bar_show_count (FbFilterBar *self, guint n_shown, guint n_all)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (FbChoice choice = 0; choice < FB_N_CHOICES; choice++)
    if (fb_filter_bar_get_choice (self, choice) != NULL)
      g_string_append_printf (text, "%s · ", fb_filter_bar_get_choice (self, choice));
  gtk_widget_set_visible (self->notice, text->len > 0);
  g_string_append_printf (text, _ ("%u of %u"), n_shown, n_all);
  gtk_label_set_text (self->summary, text->str);
}

FbFilterBar *
fb_filter_bar_new (const char *label)
{
  FbFilterBar *self = g_object_new (FB_TYPE_FILTER_BAR, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  return self;
}

static gboolean
fb_filter_bar_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_FILTER_BAR (widget)->entry));
}

static void
fb_filter_bar_finalize (GObject *object)
{
  FbFilterBar *self = FB_FILTER_BAR (object);

  for (FbChoice choice = 0; choice < FB_N_CHOICES; choice++)
    g_object_unref (self->actions[choice]);
  g_clear_object (&self->menu);
  g_object_unref (self->notice);
  G_OBJECT_CLASS (fb_filter_bar_parent_class)->finalize (object);
}

static void
fb_filter_bar_class_init (FbFilterBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_filter_bar_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_filter_bar_grab_focus;
  g_signal_new ("changed", FB_TYPE_FILTER_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("fill-menu", FB_TYPE_FILTER_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
add_notice (FbFilterBar *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show All"), "has-frame", FALSE, NULL);

  self->notice = g_object_ref_sink (g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL));
  self->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (self->notice, "notice");
  gtk_box_append (GTK_BOX (self->notice), GTK_WIDGET (self->summary));
  gtk_box_append (GTK_BOX (self->notice), button);
  g_signal_connect_object (button, "clicked", G_CALLBACK (show_all), self, G_CONNECT_SWAPPED);
}

static void
fb_filter_bar_init (FbFilterBar *self)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  GtkMenuButton *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "name", "filter-menu", "tooltip-text", _ ("More Filters"), NULL);

  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Filter"), "width-chars", 5,
                              "max-width-chars", 10, "search-delay", 0, NULL);
  g_signal_connect_object (self->entry, "search-changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self->entry, "stop-search", G_CALLBACK (on_stop_search), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("More Filters"),
                                  -1);
  gtk_menu_button_set_direction (button, GTK_ARROW_UP); /* where there is room for a long list */
  gtk_menu_button_set_create_popup_func (button, fill_menu, self, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (button));
  gtk_widget_add_css_class (GTK_WIDGET (self), "linked");
  add_notice (self);

  for (FbChoice choice = 0; choice < FB_N_CHOICES; choice++)
    {
      self->actions[choice] = g_simple_action_new_stateful (action_names[choice], G_VARIANT_TYPE_STRING,
                                                            g_variant_new_string (""));
      g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (self->actions[choice]));
      g_signal_connect_object (self->actions[choice], "notify::state", G_CALLBACK (emit_changed), self,
                               G_CONNECT_SWAPPED);
    }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "filter", G_ACTION_GROUP (group));
}
