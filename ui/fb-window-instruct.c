/* The actions of an instructor or an engineer. They are disabled in Operate, which takes them off its menus.
 */
#include "ui/fb-window-private.h"

#include "ui/instruct/fb-upset-dialog.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/why/fb-why.h"

static gboolean
resolve (FbWindow *self, GVariant *tag, FbRef *variable)
{
  g_autoptr (GError) error = NULL;

  if (!fb_model_resolve (fb_session_get_model (self->session), g_variant_get_string (tag, NULL), variable,
                         &error))
    fb_window_toast (self, error->message);
  return error == NULL;
}

static void
activate_upset (GSimpleAction *action, GVariant *tag, gpointer self)
{
  FbRef variable;

  if (resolve (self, tag, &variable))
    fb_upset_dialog_present (self, FB_WINDOW (self)->session, variable,
                             g_str_equal (g_action_get_name (G_ACTION (action)), "override"));
}

static void
activate_why (GSimpleAction *action, GVariant *name, gpointer self)
{
  const FbItem *item =
      fb_model_find (fb_session_get_model (FB_WINDOW (self)->session), g_variant_get_string (name, NULL));
  FbRef subject = { item && item->kind == FB_ITEM_ALARM ? item->id : 0 };

  if (subject.id != 0 || resolve (self, name, &subject))
    fb_why_present (self, FB_WINDOW (self)->session, subject);
}

static void
activate_lessons (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_lesson_editor_present (self, FB_WINDOW (self)->session, 0);
}

static void
activate_malfunctions (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_malfunction_editor_present (self, FB_WINDOW (self)->session, 0);
}

static void
activate_class (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_show_class (self);
}

const GActionEntry fb_window_instruct_actions[] = {
  { "override", activate_upset, "s" },
  { "fail", activate_upset, "s" },
  { "why", activate_why, "s" },
  { "lessons", activate_lessons },
  { "class", activate_class },
  { "malfunctions", activate_malfunctions },
  { NULL },
};
