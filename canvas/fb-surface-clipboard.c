#include "canvas/fb-surface-private.h"
#include "engine/commands/fb-clip.h"
#include "engine/commands/fb-read.h"
#include "engine/commands/fb-script.h"

#include <glib/gi18n-lib.h>

/* About what an item takes, from its position. */
#define ITEM_ROOM ((FbRect){ 0, -20, 160, 130 })

typedef struct
{
  FbSurface *self; /* while the clipboard is read */
  FbPoint spot;
  char *find, *replace;
  char *clip;
} Paste;

static void
paste_free (gpointer data)
{
  Paste *paste = data;

  g_free (paste->find);
  g_free (paste->replace);
  g_free (paste->clip);
  g_free (paste);
}

void
fb_surface_copy (FbSurface *self)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  g_autofree char *clip = NULL;

  if (ids->len == 0)
    return;
  clip = fb_clip_copy (fb_session_get_model (fb_surface_get_session (self)), (FbId *) ids->data, ids->len);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), clip);
}

/* @room is what it needs if it goes to its spot. */
static void
write_clip (FbSurface *self, FbDraft *draft, const Paste *paste, FbRect room)
{
  FbPoint corner = fb_point_add (paste->spot, FB_SURFACE_GET_CLASS (self)->find_room (self, room));
  FbPasting pasting = { fb_surface_get_private (self)->container, corner.x, corner.y, paste->find,
                        paste->replace };
  g_autofree char *edit = fb_clip_paste (draft->model, paste->clip, &pasting, &draft->names, &draft->error);

  if (edit)
    g_string_append (draft->text, edit);
}

static void
write_paste (FbSurface *self, FbDraft *draft, gconstpointer data)
{
  const Paste *paste = data;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (paste->clip, -1, &line, NULL);
  FbRect room = { 0 };

  /* The members of the composites that come with it are not on this sheet. */
  for (guint i = 0; script && i < script->n_commands; i++)
    {
      const FbCommand *command = &script->commands[i];
      const char *position = fb_command_get (command, "pos");
      double x, y;

      if (position && command->n_args > 0 && !strchr (command->args[0], '/') &&
          fb_read_position (position, &x, &y, NULL))
        room = fb_rect_union (room, fb_rect_shift (ITEM_ROOM, x, y));
    }
  write_clip (self, draft, paste,
              (FbRect){ paste->spot.x, paste->spot.y + ITEM_ROOM.y, room.width, room.height });
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  Paste *paste = user_data;
  g_autoptr (FbSurface) self = g_steal_pointer (&paste->self);

  paste->clip = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  if (paste->clip)
    fb_surface_edit (self, write_paste, paste, paste_free);
  else
    {
      g_signal_emit_by_name (self, "refused", _ ("There is nothing to paste. Copy something first."));
      paste_free (paste);
    }
}

void
fb_surface_paste (FbSurface *self, const char *find, const char *replace)
{
  Paste *paste = g_new (Paste, 1);

  *paste = (Paste){ g_object_ref (self), fb_surface_get_spot (self), g_strdup (find), g_strdup (replace) };
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_clipboard_read,
                                 paste);
}

static void
write_duplicate (FbSurface *self, FbDraft *draft, gconstpointer data)
{
  g_autofree char *clip = fb_clip_copy (draft->model, draft->ids, draft->n_ids);
  Paste paste = { .clip = clip };
  FbRect room = fb_surface_measure_all (self, draft->ids, draft->n_ids, &paste.spot);

  if (draft->n_ids > 0)
    write_clip (self, draft, &paste, room);
}

void
fb_surface_duplicate (FbSurface *self)
{
  fb_surface_edit (self, write_duplicate, NULL, NULL);
}
