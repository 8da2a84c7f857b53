/* Add Maps: any number of tags, with the same keys. */
#include "engine/sdk/fb-words.h"
#include "ui/links/fb-link-dialogs.h"
#include "ui/links/fb-link-fields.h"
#include "ui/links/fb-map-commands.h"
#include "ui/links/fb-tag-picker.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbId link;
  const FbLinkKind *kind;
  FbTagPicker *picker;
  GPtrArray *controls; /* for each map key */
} Dialog;

static void
dialog_free (gpointer data)
{
  g_ptr_array_unref (((Dialog *) data)->controls);
  g_free (data);
}

/* Words that are typed count as a tag while none is chosen, and are then refused with the nearest name. */
static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Dialog *self = data;
  const FbItem *link = fb_model_get (model, self->link);
  const GPtrArray *chosen = fb_tag_picker_get_chosen (self->picker);
  g_autofree char *typed = g_strstrip (g_strdup (fb_tag_picker_get_typed (self->picker)));
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  g_auto (GStrv) words = g_new0 (char *, self->controls->len + 1);

  if (!link || fb_link_kind_of (link) != self->kind)
    fb_refuse (error, _ ("The link was changed or deleted meanwhile."));
  else if (chosen->len == 0 && !*typed)
    fb_refuse (error, _ ("Choose a tag from the list."));
  else
    {
      for (guint i = 0; i < self->controls->len; i++)
        {
          words[i] = fb_key_control_read (self->controls->pdata[i], &self->kind->map_keys[i], error);
          if (!words[i])
            return NULL;
        }
      g_ptr_array_add (alone, typed);
      return fb_maps_build_addition (model, link, chosen->len > 0 ? chosen : alone,
                                     (const char *const *) words, error);
    }
  return NULL;
}

/* The next map is most often in the same table as the last. */
static void
follow_last (GtkDropDown *control, const FbLinkKind *kind, const FbLinkKey *key, const FbItem *last)
{
  g_autofree char *word = fb_link_key_dup_stated (kind->map_keys, key, last);
  double index;

  if (word && fb_link_key_read (key, word, &index, NULL))
    gtk_drop_down_set_selected (control, (guint) index);
}

static GtkWidget *
make_keys (Dialog *self, const FbModel *model)
{
  g_autoptr (GPtrArray) maps = fb_link_list_maps (model, fb_model_get (model, self->link));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);

  for (const FbLinkKey *key = self->kind->map_keys; key->name; key++)
    {
      GtkWidget *control = fb_add_key_control (grid, (int) self->controls->len, key);

      if (key == fb_link_kind_get_address_key (self->kind))
        gtk_entry_set_placeholder_text (GTK_ENTRY (control), _ ("Next free"));
      else if (key->is_word && key->type == FB_LINK_KEY_CHOICE && maps->len > 0)
        follow_last (GTK_DROP_DOWN (control), self->kind, key, maps->pdata[maps->len - 1]);
      g_ptr_array_add (self->controls, control);
    }
  return GTK_WIDGET (grid);
}

FbQuestion *
fb_map_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *link, const char *tag)
{
  Dialog *self = g_new0 (Dialog, 1);
  g_autofree char *title = g_strdup_printf (_ ("Add Maps to %s"), link->name);
  FbQuestion *question = fb_question_new (parent, title, _ ("_Add"), self, dialog_free);
  GtkWidget *columns = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 18, NULL);

  *self = (Dialog){ link->id, fb_link_kind_of (link), fb_tag_picker_new (session), g_ptr_array_new () };
  gtk_box_append (GTK_BOX (columns), GTK_WIDGET (self->picker));
  if (self->kind->map_keys && self->kind->map_keys->name)
    gtk_box_append (GTK_BOX (columns), make_keys (self, fb_session_get_model (session)));
  if (tag)
    fb_tag_picker_choose (self->picker, tag);
  fb_question_add (question, NULL, columns);
  fb_question_submit (question, session, build);
  gtk_widget_grab_focus (GTK_WIDGET (self->picker));
  gtk_window_present (GTK_WINDOW (question));
  return question;
}
