#include "ui/libraries/fb-libraries-page.h"

#include "ui/common/fb-windows.h"
#include "ui/libraries/fb-library-card.h"
#include "ui/libraries/fb-library-words.h"
#include "ui/libraries/fb-shelf.h"
#include "ui/network/fb-network-parts.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define RECIPE                                                                                               \
  "flyball-cli new-library peaks\n"                                                                          \
  "meson setup peaks/build peaks\n"                                                                          \
  "meson test -C peaks/build\n" FB_LIBRARY_PATH "=$PWD/peaks/build flyball"

struct _FbLibrariesPage
{
  AdwWindow parent_instance;

  GtkWidget *empty, *missing, *of_plant, *station_group, *of_station, *folders, *recipe;
};

G_DEFINE_FINAL_TYPE (FbLibrariesPage, fb_libraries_page, ADW_TYPE_WINDOW)

/* What the project needs of one library. */
typedef struct
{
  const FbOrigin *origin;
  GPtrArray *algorithms;
  guint n_modules;
} Need;

static const FbAlgorithm *
get_missing (const FbItem *item)
{
  return item && item->kind == FB_ITEM_MODULE && fb_algorithm_is_missing (item->module.shape->algorithm)
             ? item->module.shape->algorithm
             : NULL;
}

static gboolean
is_same_algorithm (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const FbAlgorithm *) a)->name, ((const FbAlgorithm *) b)->name);
}

static void
add_need (GArray *needs, const FbAlgorithm *algorithm)
{
  const FbOrigin *origin = fb_algorithm_get_origin (algorithm);
  guint i = 0;
  Need *need;

  while (i < needs->len && !g_str_equal (g_array_index (needs, Need, i).origin->library, origin->library))
    i++;
  if (i == needs->len)
    g_array_append_vals (needs, &(Need){ origin, g_ptr_array_new () }, 1);
  need = &g_array_index (needs, Need, i);
  need->n_modules++;
  if (!g_ptr_array_find_with_equal_func (need->algorithms, algorithm, is_same_algorithm, NULL))
    g_ptr_array_add (need->algorithms, (gpointer) algorithm);
}

static void
hide_if_empty (GtkWidget *box)
{
  gtk_widget_set_visible (box, gtk_widget_get_first_child (box) != NULL);
}

static void
list_missing (FbLibrariesPage *self, const FbModel *model)
{
  g_autoptr (GArray) needs = g_array_new (FALSE, FALSE, sizeof (Need));

  for (const FbItem *item = NULL; model && (item = fb_model_next (model, item));)
    if (get_missing (item) && item->scope != FB_SCOPE_PART)
      add_need (needs, get_missing (item));
  fb_empty_box (self->missing);
  for (guint i = 0; i < needs->len; i++)
    {
      Need *need = &g_array_index (needs, Need, i);

      gtk_box_append (GTK_BOX (self->missing),
                      fb_library_card_new_missing (need->origin, need->algorithms, need->n_modules));
      g_ptr_array_unref (need->algorithms);
    }
  hide_if_empty (self->missing);
}

static void
list_libraries (GtkWidget *widget, FbSession *session)
{
  FbLibrariesPage *self = FB_LIBRARIES_PAGE (widget);
  guint n_of_plant;
  g_autoptr (GPtrArray) libraries = fb_shelf_list (session, &n_of_plant);

  if (!gtk_widget_get_visible (widget))
    return;
  list_missing (self, session ? fb_session_get_model (session) : NULL);
  fb_empty_box (self->of_plant);
  fb_empty_box (self->of_station);
  for (guint i = 0; i < libraries->len; i++)
    gtk_box_append (GTK_BOX (i < n_of_plant ? self->of_plant : self->of_station),
                    fb_library_card_new (libraries->pdata[i]));
  hide_if_empty (self->of_plant);
  gtk_widget_set_visible (self->station_group, libraries->len > n_of_plant);
  gtk_widget_set_visible (self->empty, libraries->len == 0 && !gtk_widget_get_visible (self->missing));
}

static void
on_model_changed (GtkWidget *self, const FbChanges *changes, FbSession *session)
{
  gboolean matters = FALSE;

  for (guint i = 0; i < changes->items->len && !matters; i++)
    matters = get_missing (g_array_index (changes->items, FbChange, i).before) !=
              get_missing (g_array_index (changes->items, FbChange, i).after);
  if (matters)
    list_libraries (self, session);
}

static void
activate_admit (GtkWidget *widget, const char *action, GVariant *path)
{
  fb_libraries_admit (g_variant_get_string (path, NULL));
}

static void
fb_libraries_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_LIBRARIES_PAGE);
  G_OBJECT_CLASS (fb_libraries_page_parent_class)->dispose (object);
}

static void
fb_libraries_page_class_init (FbLibrariesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_libraries_page_dispose;
  gtk_widget_class_install_action (widget_class, "libraries.admit", "s", activate_admit);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/libraries/fb-libraries-page.ui");
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, empty);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, missing);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, of_plant);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, station_group);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, of_station);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, folders);
  gtk_widget_class_bind_template_child (widget_class, FbLibrariesPage, recipe);
}

static void
fb_libraries_page_init (FbLibrariesPage *self)
{
  g_auto (GStrv) folders = fb_libraries_list_folders ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; folders[i]; i++)
    {
      g_autofree char *name = fb_path_dup_short (folders[i]);

      gtk_box_append (GTK_BOX (self->folders), fb_code_new ("folder", name, _ ("Copy the Folder’s Path")));
    }
  gtk_box_append (GTK_BOX (self->recipe), fb_code_new ("commands", RECIPE, _ ("Copy the Commands")));
}

void
fb_libraries_page_present (GtkWindow *parent, FbSession *session)
{
  GtkWidget *self = fb_find_transient (parent, FB_TYPE_LIBRARIES_PAGE);

  if (self)
    {
      gtk_window_present (GTK_WINDOW (self));
      return;
    }
  self = g_object_new (FB_TYPE_LIBRARIES_PAGE, "transient-for", parent, NULL);
  gtk_window_present (GTK_WINDOW (self));
  fb_shelf_follow (self, session, list_libraries);
  if (session)
    g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self,
                             G_CONNECT_SWAPPED);
}
