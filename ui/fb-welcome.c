#include "ui/fb-welcome.h"

#include "ui/common/fb-lists.h"
#include "ui/fb-example-card.h"
#include "ui/fb-projects.h"

#include <glib/gi18n-lib.h>

struct _FbWelcome
{
  AdwBin parent_instance;

  GtkBox *examples;
  GtkListBox *recent, *servers;
};

G_DEFINE_FINAL_TYPE (FbWelcome, fb_welcome, ADW_TYPE_BIN)

typedef struct
{
  const char *prefix; /* of its rows' names */
  const char *open_action, *forget_action, *forget_label;
} Kind;

static const Kind projects = { "recent:", "win.open-recent", "win.forget-recent",
                               N_ ("Remove from the List") };
static const Kind servers = { "server:", "win.connect-to", "win.forget-server",
                              N_ ("Forget the Server, Its Token and Its Certificate") };

static GtkWidget *
row_new (const Kind *kind, FbUserState *user_state, const char *uri, const char *title, const char *subtitle)
{
  g_autoptr (GDateTime) opened = fb_user_state_dup_opened (user_state, uri);
  /* Translators: when a project was last opened, as for strftime() */
  g_autofree char *date = opened ? g_date_time_format (opened, _ ("%-d %b %Y, %H:%M")) : NULL;
  g_autofree char *name = g_strconcat (kind->prefix, title, NULL);
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "name", name, "title", title_markup, "subtitle",
                                 subtitle_markup, "activatable", TRUE, "action-target",
                                 g_variant_new_string (uri), "action-name", kind->open_action, NULL);
  GtkWidget *forget =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE, "valign",
                    GTK_ALIGN_CENTER, "tooltip-text", _ (kind->forget_label), "action-target",
                    g_variant_new_string (uri), "action-name", kind->forget_action, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (forget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (kind->forget_label), -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_LABEL, "label", date, "css-classes",
                                           (const char *[]){ "dim-label", "caption", NULL }, NULL));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), forget);
  return row;
}

static GtkWidget *
project_row_new (FbUserState *user_state, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *title = fb_file_dup_title (file);
  g_autofree char *folder = fb_file_dup_folder (file);

  return row_new (&projects, user_state, uri, title, folder);
}

static GtkWidget *
server_row_new (FbUserState *user_state, const char *url)
{
  g_autofree char *title = fb_user_state_dup_memo (user_state, url, FB_MEMO_TITLE);

  return row_new (&servers, user_state, url, title ? title : url, url);
}

static void
fill (GtkListBox *list, FbUserState *user_state, char **uris,
      GtkWidget *(*make_row) (FbUserState *, const char *) )
{
  fb_empty_list (list);
  for (int i = 0; uris[i]; i++)
    gtk_list_box_append (list, make_row (user_state, uris[i]));

  /* With its heading. */
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)), uris[0] != NULL);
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
  gtk_widget_class_bind_template_child (widget_class, FbWelcome, servers);
}

static void
fb_welcome_init (FbWelcome *self)
{
  static const char *const examples[] = { "boiler",    "waterworks", "tank",     "servo",
                                          "interlock", "quadtank",   "pressshop" };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    gtk_box_append (self->examples, fb_example_card_new (examples[i]));
}

void
fb_welcome_show_recent (FbWelcome *self, FbUserState *user_state)
{
  g_auto (GStrv) uris = fb_user_state_dup_recent (user_state);
  g_auto (GStrv) urls = fb_user_state_dup_servers (user_state);

  fill (self->recent, user_state, uris, project_row_new);
  fill (self->servers, user_state, urls, server_row_new);
}
