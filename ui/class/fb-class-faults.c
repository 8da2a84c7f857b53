#include "ui/class/fb-class-faults.h"

#include "canvas/fb-menu.h"
#include "ui/instruct/fb-inject-dialog.h"
#include "ui/instruct/fb-timing.h"
#include "ui/instruct/fb-upset-dialog.h"
#include "ui/lessons/fb-name-entry.h"
#include "ui/lessons/fb-training-forms.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_IN_MENU 16
#define MOST_LABEL_CHARS 60
#define KEY "fb-class-target"

typedef struct
{
  FbClassWatch *watch;
  guint plant;
  FbBuildFunc build;
  GtkEditable *name;
} Target;

static void
target_free (gpointer data)
{
  g_object_unref (((Target *) data)->watch);
  g_free (data);
}

static Target *
aim (gpointer object, FbClassWatch *watch, guint plant)
{
  Target *target = g_new (Target, 1);

  *target = (Target){ g_object_ref (watch), plant };
  g_object_set_data_full (object, KEY, target, target_free);
  return target;
}

static const FbModel *
get_model (FbClassWatch *watch)
{
  return fb_session_get_model (fb_class_watch_get_session (watch));
}

/* ---- The menu ---- */

GMenu *
fb_class_faults_create_menu (FbClassWatch *watch, guint plant)
{
  g_autoptr (GPtrArray) catalogue = fb_training_list_by_title (get_model (watch), FB_ITEM_MALFUNCTION);
  g_autoptr (GMenu) rest = g_menu_new ();
  g_autoptr (GMenu) listed = g_menu_new ();
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < MIN (catalogue->len, MOST_IN_MENU); i++)
    {
      const FbItem *item = catalogue->pdata[i];
      g_autofree char *label = g_strdup (fb_training_get_title (item));

      if (g_utf8_strlen (label, -1) > MOST_LABEL_CHARS + 3)
        g_strlcpy (g_utf8_offset_to_pointer (label, MOST_LABEL_CHARS), "…", sizeof "…");
      fb_menu_add (listed, label, "class.inject", g_variant_new ("(us)", plant, item->name));
    }
  fb_menu_add (rest, catalogue->len > MOST_IN_MENU ? _ ("Any Malfunction or Variable…") : _ ("A Variable…"),
               "class.fail", g_variant_new_uint32 (plant));

  /* This comes first, since the end of a long menu may be scrolled out of sight. */
  g_menu_append_section (menu, NULL, G_MENU_MODEL (rest));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (listed));
  return menu;
}

static void
make_menu (GtkMenuButton *button, gpointer data)
{
  const Target *target = data;
  g_autoptr (GMenu) menu = fb_class_faults_create_menu (target->watch, target->plant);

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

GtkWidget *
fb_add_faults_button (GtkWidget *box, FbClassWatch *watch, guint plant)
{
  const char *label = plant == FB_CLASS_ALL ? _ ("Fail All") : _ ("Fail");
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "name", plant == FB_CLASS_ALL ? "fail-all" : "fail",
                                    "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  fb_name_control (button, label);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_menu, aim (button, watch, plant),
                                         NULL);
  gtk_box_append (GTK_BOX (box), button);
  return button;
}

/* ---- The dialogs ---- */

static void
on_given (GtkWidget *question, const char *refusal)
{
  gtk_widget_set_sensitive (gtk_window_get_default_widget (GTK_WINDOW (question)), TRUE);
  if (refusal)
    fb_question_refuse (FB_QUESTION (question), refusal);
  else
    gtk_window_destroy (GTK_WINDOW (question));
}

static void
on_accepted (FbQuestion *question, const Target *target)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = target->build (get_model (target->watch), fb_question_get_data (question), &error);

  fb_question_refuse (question, error ? error->message : NULL);
  if (!text)
    return;
  gtk_widget_set_sensitive (gtk_window_get_default_widget (GTK_WINDOW (question)), FALSE);
  fb_class_watch_order (target->watch, FB_ASK_CLASS_GIVE, g_variant_new ("(us)", target->plant, text),
                        question, on_given);
}

static void
name_target (FbQuestion *question, const Target *target)
{
  const FbClassPlant *plant = fb_class_watch_get_plant (target->watch, target->plant);
  g_autofree char *text = plant ? g_strdup_printf (_ ("For the plant of %s."), plant->crew)
                                : g_strdup (_ ("For every plant of the class."));

  gtk_widget_add_css_class (GTK_WIDGET (fb_question_add_hint (question, text)), "class-target");
}

/* Of several plants, that of the one which is furthest on. */
static gint64
get_time_us (const Target *target)
{
  const FbClassPlant *plant;
  gint64 time_us = 0;

  for (guint i = 1; (plant = fb_class_watch_get_plant (target->watch, i)); i++)
    if (target->plant == FB_CLASS_ALL || target->plant == i)
      time_us = MAX (time_us, plant->time_us);
  return time_us;
}

gboolean
fb_class_faults_give (GtkWindow *parent, FbClassWatch *watch, guint plant, const char *name, GError **error)
{
  FbSession *session = fb_class_watch_get_session (watch);
  const FbItem *item = fb_model_find (get_model (watch), name);
  FbQuestion *question;
  Target *target;
  FbRef variable;

  if (item && item->kind == FB_ITEM_MALFUNCTION)
    question = fb_inject_dialog_present (parent, session, item);
  else if (fb_model_resolve (get_model (watch), name, &variable, error))
    question = fb_upset_dialog_present (parent, session, variable, FALSE);
  else
    return FALSE;

  target = aim (question, watch, plant);
  target->build = fb_question_take_build (question);
  name_target (question, target);
  fb_timing_set_clock (question, get_time_us (target));
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), target);
  return TRUE;
}

static void
on_chosen (FbQuestion *question, const Target *target)
{
  g_autofree char *name = fb_question_dup_answer (target->name);
  g_autoptr (GError) error = NULL;

  if (!*name)
    fb_question_refuse (question,
                        _ ("Type a tag or the name of a malfunction, or choose one from the list."));
  else if (fb_class_faults_give (gtk_window_get_transient_for (GTK_WINDOW (question)), target->watch,
                                 target->plant, name, &error))
    gtk_window_destroy (GTK_WINDOW (question));
  else
    fb_question_refuse (question, error->message);
}

void
fb_class_faults_choose (GtkWindow *parent, FbClassWatch *watch, guint plant)
{
  FbQuestion *question = fb_question_new (parent, _ ("Fail"), _ ("_Next"), NULL, NULL);
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  GtkWidget *entry =
      fb_add_name_entry (line, fb_class_watch_get_session (watch), FB_NAMES_TAGS | FB_NAMES_MALFUNCTIONS);
  Target *target = aim (question, watch, plant);

  target->name = GTK_EDITABLE (entry);
  g_object_set (entry, "placeholder-text", _ ("Tag or malfunction"), "activates-default", TRUE, NULL);
  fb_name_control (entry, _ ("Tag or malfunction"));
  fb_question_add (question, _ ("Name"), line);
  name_target (question, target);
  gtk_widget_grab_focus (entry);
  g_signal_connect (question, "accepted", G_CALLBACK (on_chosen), target);
  gtk_window_present (GTK_WINDOW (question));
}
