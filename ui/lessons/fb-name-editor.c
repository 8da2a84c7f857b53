#include "ui/fb-question.h"
#include "ui/inspector/fb-compound.h"
#include "ui/inspector/fb-editor.h"
#include "ui/lessons/fb-compounds.h"
#include "ui/lessons/fb-name-entry.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_NAME_EDITOR (fb_name_editor_get_type ())
G_DECLARE_FINAL_TYPE (FbNameEditor, fb_name_editor, FB, NAME_EDITOR, FbCompound)

struct _FbNameEditor
{
  FbCompound parent_instance;

  GtkWidget *entry;
};

G_DEFINE_FINAL_TYPE (FbNameEditor, fb_name_editor, FB_TYPE_COMPOUND)

static char *
dup_text (FbCompound *compound, GError **error)
{
  return fb_question_dup_answer (GTK_EDITABLE (FB_NAME_EDITOR (compound)->entry));
}

static void
set_text (FbCompound *compound, const char *text)
{
  fb_editor_set_text (FB_NAME_EDITOR (compound)->entry, text);
}

static void
fb_name_editor_class_init (FbNameEditorClass *klass)
{
  FB_COMPOUND_CLASS (klass)->dup_text = dup_text;
  FB_COMPOUND_CLASS (klass)->set_text = set_text;
}

static void
fb_name_editor_init (FbNameEditor *self)
{
}

static GtkWidget *
name_editor_new (FbSession *session, FbNames names, const char *label)
{
  FbNameEditor *self = g_object_new (FB_TYPE_NAME_EDITOR, NULL);

  self->entry = fb_add_name_entry (GTK_WIDGET (self), session, names);
  fb_compound_add (FB_COMPOUND (self), NULL, self->entry, "tag", label);
  return GTK_WIDGET (self);
}

GtkWidget *
fb_tag_editor_new (FbSession *session)
{
  return name_editor_new (session, FB_NAMES_TAGS, _ ("Tag"));
}

GtkWidget *
fb_alarm_editor_new (FbSession *session)
{
  return name_editor_new (session, FB_NAMES_ALARMS, _ ("Alarm"));
}
