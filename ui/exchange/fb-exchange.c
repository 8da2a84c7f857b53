#include "ui/exchange/fb-exchange.h"

#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/exchange/fb-tag-list.h"
#include "engine/model/fb-file.h"
#include "ui/exchange/fb-preview.h"

#include <glib/gi18n-lib.h>

/* ---- In ---- */

typedef struct
{
  FbSession *session;
  FbImportKind kind;
  FbId link;
} Intent;

static void
intent_free (gpointer data)
{
  g_object_unref (((Intent *) data)->session);
  g_free (data);
}

static void
on_source_chosen (GtkWindow *parent, GFile *file, gpointer user_data)
{
  const Intent *intent = user_data;

  fb_preview_present (parent, intent->session, intent->kind, intent->link, file);
}

static void
choose_source (GtkWindow *parent, FbSession *session, FbImportKind kind, FbId link)
{
  FbChoosing choosing = fb_preview_describe_source (kind);
  Intent intent = { g_object_ref (session), kind, link };

  fb_choose_file (parent, &choosing, on_source_chosen, g_memdup2 (&intent, sizeof intent), intent_free);
}

void
fb_exchange_import_tags (GtkWindow *parent, FbSession *session)
{
  choose_source (parent, session, FB_IMPORT_TAGS, 0);
}

void
fb_exchange_merge (GtkWindow *parent, FbSession *session)
{
  choose_source (parent, session, FB_IMPORT_MERGE, 0);
}

void
fb_exchange_import_library (GtkWindow *parent, FbSession *session)
{
  choose_source (parent, session, FB_IMPORT_LIBRARY, 0);
}

void
fb_exchange_import_maps (GtkWindow *parent, FbSession *session, FbId link)
{
  choose_source (parent, session, FB_IMPORT_MAPS, link);
}

/* ---- Out ---- */

typedef struct
{
  GtkWindow *parent;
  gboolean is_of_maps;
} Export;

static void
on_exported (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autofree Export *export = user_data;
  g_autoptr (GtkWindow) parent = export->parent;
  g_autofree char *path = g_file_get_parse_name (G_FILE (file));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *message = g_strdup_printf (
      export->is_of_maps ? _ ("The maps were written to “%s”") : _ ("The tags were written to “%s”"), name);
  g_autoptr (GError) error = NULL;
  GtkWidget *alert;

  if (fb_file_write_finish (result, &error))
    gtk_widget_activate_action (GTK_WIDGET (parent), "win.toast", "s", message);
  else if (gtk_widget_get_visible (GTK_WIDGET (parent)))
    {
      alert = adw_message_dialog_new (
          parent, export->is_of_maps ? _ ("Could Not Export the Maps") : _ ("Could Not Export the Tags"),
          error->message);
      adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "close", _ ("_Close"));
      gtk_window_present (GTK_WINDOW (alert));
    }
}

static void
write_list (GtkWindow *parent, GFile *file, const char *text, gboolean is_of_maps)
{
  g_autoptr (GBytes) bytes = fb_csv_encode (text, NULL, NULL);
  Export export = { g_object_ref (parent), is_of_maps };

  fb_file_write_async (file, bytes, on_exported, g_memdup2 (&export, sizeof export));
}

static void
on_target_chosen (GtkWindow *parent, GFile *file, gpointer session)
{
  g_autofree char *text = fb_tag_list_print (fb_session_get_model (session));

  write_list (parent, file, text, FALSE);
}

static void
on_maps_target_chosen (GtkWindow *parent, GFile *file, gpointer text)
{
  write_list (parent, file, text, TRUE);
}

void
fb_exchange_export_maps (GtkWindow *parent, FbSession *session, const FbItem *link)
{
  g_autofree char *name = g_strconcat (link->name, ".csv", NULL);

  fb_choose_file (parent, &(FbChoosing){ _ ("Export Maps"), name, _ ("Lists of Maps"), { "csv" } },
                  on_maps_target_chosen, fb_map_list_print (fb_session_get_model (session), link), g_free);
}

void
fb_exchange_export_tags (GtkWindow *parent, FbSession *session)
{
  g_autofree char *name = g_strconcat (fb_session_get_title (session), FB_TAG_LIST_SUFFIX, NULL);

  fb_choose_file (parent, &(FbChoosing){ _ ("Export the Tag List"), name, _ ("Tag Lists"), { "csv" } },
                  on_target_chosen, g_object_ref (session), g_object_unref);
}
