/* Files that become a property: an SVG or an image. They are read and checked off the interface thread. */
#include "ui/builder/fb-builder.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/common/fb-chooser.h"
#include "widgets-lib/instruments/fb-svg-instrument.h"
#include "widgets-lib/instruments/fb-svg-symbol.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* In Base64 it must fit in FB_MAX_PROPERTY_BYTES. */
#define IMAGE_MOST_BYTES (1024 * 1024)
#define LONGEST_NAME 16

typedef struct
{
  GtkWindow *window;
  FbSession *session;
  FbId id; /* whose property it is; 0 for a new symbol */
  char *key;
  gboolean is_svg;
  GFile *file;
  char *title, *text, *name;
} Import;

static void
import_clear (gpointer data)
{
  Import *self = data;

  g_clear_object (&self->window);
  g_clear_object (&self->file);
  g_object_unref (self->session);
  g_free (self->key);
  g_free (self->title);
  g_free (self->text);
  g_free (self->name);
}

static void
import_release (gpointer self)
{
  g_rc_box_release_full (self, import_clear);
}

/* ---- [worker] Reading ---- */

static char *
to_svg (const char *bytes, gsize size, GError **error)
{
  FbInstrumentType *type;

  if (!g_utf8_validate_len (bytes, size, NULL))
    {
      fb_refuse (error, _ ("It is not text in UTF-8. Save the drawing as a plain, uncompressed SVG."));
      return NULL;
    }
  if (!(type = fb_svg_instrument_type_new ("", bytes, error)))
    return NULL;
  fb_svg_instrument_type_free (type);
  return g_strdup (bytes);
}

static char *
to_image (const char *bytes, gsize size, GError **error)
{
  static const FbInstrumentProperty image = { FB_TAKES_IMAGE, "image" };
  g_autofree char *text = g_base64_encode ((const guchar *) bytes, size);

  if (size > 0 && fb_instrument_property_check (&image, text, NULL))
    return g_steal_pointer (&text);
  fb_refuse (error, _ ("It cannot be read as an image. Choose a PNG or JPEG file of up to %d pixels a side."),
             FB_IMAGE_MOST_SIDE);
  return NULL;
}

static void
read_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Import *self = data;
  gsize most = self->is_svg ? FB_SVG_MOST_BYTES : IMAGE_MOST_BYTES, size;
  g_autofree char *bytes = g_malloc0 (most + 1);
  GError *error = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (self->file, NULL, &error);
  char *text = NULL;

  if (stream && g_input_stream_read_all (G_INPUT_STREAM (stream), bytes, most + 1, &size, NULL, &error))
    {
      if (size > most)
        fb_refuse (&error, _ ("The file is too large. Keep it to %d KiB."), (int) (most >> 10));
      else
        text = (self->is_svg ? to_svg : to_image) (bytes, size, &error);
    }
  if (text)
    g_task_return_pointer (task, text, g_free);
  else
    g_task_return_error (task, error);
}

/* ---- Submitting ---- */

static void
refuse (const Import *self, const GError *error)
{
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Import “%s”"), self->title);
  GtkWidget *alert;

  if (!gtk_widget_get_visible (GTK_WIDGET (self->window)))
    return;
  alert = adw_message_dialog_new (self->window, heading, error->message);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (alert));
}

/* From the file's name, where that can be one. */
static char *
make_name (const FbModel *model, const char *title)
{
  g_autofree char *stem = g_strndup (title, strcspn (title, "."));
  g_autofree char *base = g_utf8_substring (stem, 0, MIN (g_utf8_strlen (stem, -1), LONGEST_NAME));

  /* Translators: the name of a new symbol; it cannot have spaces */
  return fb_model_make_name (model, fb_is_name (g_strdelimit (base, " ", '-')) ? base : _ ("Symbol1"));
}

static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Import *self = data;
  const FbItem *item = fb_model_get (model, self->id);
  GString *text;

  if (self->id != 0 && !item)
    {
      fb_refuse (error, _ ("That item has been deleted"));
      return NULL;
    }
  self->name = item ? g_strdup (item->name) : make_name (model, self->title);
  text = g_string_append (g_string_new (item ? "edit " : "symbol "), self->name);
  fb_append_text (text, self->key, self->text);
  return g_string_free (text, FALSE);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  Import *self = data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    refuse (self, error);
  else if (self->id == 0)
    gtk_widget_activate_action (GTK_WIDGET (self->window), "win.use-symbol", "s", self->name);
  import_release (self);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Import *self = data;
  g_autoptr (GError) error = NULL;

  self->text = g_task_propagate_pointer (G_TASK (result), &error);
  if (self->text)
    fb_session_submit_built (self->session, build, FB_SUBMIT_NONE, on_answered, g_rc_box_acquire (self));
  else
    refuse (self, error);
  import_release (self);
}

static void
on_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  Import *self = data;
  g_autofree char *path = g_file_get_parse_name (file);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, g_rc_box_acquire (self));

  self->window = g_object_ref (window);
  self->file = g_object_ref (file);
  self->title = g_path_get_basename (path);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, read_file);
}

static Import *
import_new (FbSession *session, FbId id, const char *key, gboolean is_svg)
{
  Import import = { NULL, g_object_ref (session), id, g_strdup (key), is_svg };

  return g_rc_box_dup (sizeof import, &import);
}

void
fb_ask_import_svg (GtkWindow *window, FbSession *session, FbId symbol)
{
  fb_choose_file (window,
                  &(FbChoosing){ _ ("Import an SVG as a Symbol"), NULL, _ ("SVG Drawings"), { "svg" } },
                  on_chosen, import_new (session, symbol, "svg", TRUE), import_release);
}

void
fb_ask_image (GtkWindow *window, FbSession *session, FbId item, const char *key)
{
  fb_choose_file (window,
                  &(FbChoosing){ _ ("Choose an Image"), NULL, _ ("Images"), { "png", "jpg", "jpeg" } },
                  on_chosen, import_new (session, item, key, FALSE), import_release);
}
