#include "ui/fb-welcome.h"

#include "ui/fb-example-card.h"
#include "ui/fb-projects.h"

#include <glib/gi18n-lib.h>

struct _FbWelcome
{
  AdwBin parent_instance;

  GtkBox *examples;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (FbWelcome, fb_welcome, ADW_TYPE_BIN)

static GtkWidget *
recent_row_new (FbUserState *user_state, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *title = fb_file_dup_title (file);
  g_autofree char *folder = fb_file_dup_folder (file);
  g_autoptr (GDateTime) opened = fb_user_state_dup_opened (user_state, file);
  /* Translators: when a project was last opened, as for strftime() */
  g_autofree char *date = opened ? g_date_time_format (opened, _ ("%-d %b %Y, %H:%M")) : NULL;
  g_autofree char *name = g_strconcat ("recent:", title, NULL);
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *folder_markup = g_markup_escape_text (folder, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "name", name, "title", title_markup, "subtitle",
                                 folder_markup, "activatable", TRUE, "action-target",
                                 g_variant_new_string (uri), "action-name", "win.open-recent", NULL);
  GtkWidget *forget =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE, "valign",
                    GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove from the List"), "action-target",
                    g_variant_new_string (uri), "action-name", "win.forget-recent", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (forget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove from the List"), -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_LABEL, "label", date, "css-classes",
                                           (const char *[]){ "dim-label", "caption", NULL }, NULL));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), forget);
  return row;
}

static void
fb_welcome_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_WELCOME);
  G_OBJECT_CLASS (fb_welcome_parent_class)->dispose (object);
}

static void
fb_welcome_class_init (FbWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_welcome_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, FbWelcome, examples);
  gtk_widget_class_bind_template_child (widget_class, FbWelcome, recent);
}

static void
fb_welcome_init (FbWelcome *self)
{
  static const char *const examples[] = { "boiler", "waterworks", "tank", "servo", "interlock", "quadtank" };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    gtk_box_append (self->examples, fb_example_card_new (examples[i]));
}

void
fb_welcome_show_recent (FbWelcome *self, FbUserState *user_state)
{
  g_auto (GStrv) uris = fb_user_state_dup_recent (user_state);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->recent, 0));)
    gtk_list_box_remove (self->recent, GTK_WIDGET (row));
  for (int i = 0; uris[i]; i++)
    gtk_list_box_append (self->recent, recent_row_new (user_state, uris[i]));
  gtk_widget_set_visible (GTK_WIDGET (self->recent), uris[0] != NULL);
}
