#include "ui/class/fb-class-views.h"
#include "ui/class/fb-roster.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/lessons/fb-training-forms.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_CLASS_SETUP (fb_class_setup_get_type ())
G_DECLARE_FINAL_TYPE (FbClassSetup, fb_class_setup, FB, CLASS_SETUP, GtkBox)

struct _FbClassSetup
{
  GtkBox parent_instance;

  GtkWidget *summary, *start, *refusal, *lessons, *nothing, *briefing, *roster;
  GtkWidget *group; /* is never shown; with it, even a single lesson has a radio button */
  FbClassWatch *watch;
  FbId lesson;
  gboolean is_starting;
};

G_DEFINE_FINAL_TYPE (FbClassSetup, fb_class_setup, GTK_TYPE_BOX)

static const FbModel *
get_model (FbClassSetup *self)
{
  return fb_session_get_model (fb_class_watch_get_session (self->watch));
}

static const FbItem *
get_lesson (FbClassSetup *self)
{
  return self->lesson ? fb_model_get (get_model (self), self->lesson) : NULL;
}

static void
show_choice (FbClassSetup *self)
{
  const FbItem *lesson = get_lesson (self);
  g_autoptr (GVariant) crews = fb_roster_dup_crews (self->roster);
  g_autofree char *text = NULL;
  guint n_plants = g_variant_n_children (crews), n_users = 0;

  for (guint i = 0; i < n_plants; i++)
    {
      g_autoptr (GVariant) users = NULL;

      g_variant_get_child (crews, i, "(&s@as)", NULL, &users);
      n_users += g_variant_n_children (users);
    }
  text =
      n_plants > FB_MAX_CLASS_PLANTS
          ? g_strdup_printf (_ ("That makes %u plants, and a class has at most %d. Put trainees into crews."),
                             n_plants, FB_MAX_CLASS_PLANTS)
      : n_plants > 0
          ? g_strdup_printf (_ ("Trainees: %u · Plants: %u · Those with the same crew share a plant"),
                             n_users, n_plants)
          : g_strdup (_ ("Each trainee or crew takes the lesson on a plant of their own"));
  fb_show_text (self->summary, text);
  fb_show_remark (self->briefing, lesson ? fb_item_get_property (lesson, "briefing") : NULL);
  gtk_widget_set_sensitive (self->start,
                            lesson && n_plants > 0 && n_plants <= FB_MAX_CLASS_PLANTS && !self->is_starting);
}

/* ---- The lessons ---- */

static void
on_lesson_toggled (FbClassSetup *self, GtkCheckButton *button)
{
  if (!gtk_check_button_get_active (button))
    return;
  self->lesson = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "fb-id"));
  show_choice (self);
}

static void
add_lesson (FbClassSetup *self, const FbItem *lesson)
{
  g_autofree char *name = g_strconcat ("lesson:", lesson->name, NULL);
  g_autofree char *limit = fb_lesson_format_time (fb_training_get_us (lesson, "limit"));
  g_autofree char *terms =
      g_strdup_printf (_ ("Time limit %s · Pass mark %g %%"), limit, fb_training_get_number (lesson, "pass"));
  GtkWidget *words = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", name, "child", words, "group", self->group,
                                    "active", lesson->id == self->lesson, NULL);

  fb_show_remark (fb_add_wrapping_label (words, NULL), fb_training_get_title (lesson));
  fb_add_label (words, terms, "dim-label caption");
  fb_name_control (button, fb_training_get_title (lesson));
  g_object_set_data (G_OBJECT (button), "fb-id", GUINT_TO_POINTER (lesson->id));
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_lesson_toggled), self);
  gtk_box_append (GTK_BOX (self->lessons), button);
}

static void
list_lessons (FbClassSetup *self)
{
  g_autoptr (GPtrArray) lessons = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  lessons = fb_training_list_by_title (get_model (self), FB_ITEM_LESSON);
  if (!g_ptr_array_find (lessons, get_lesson (self), NULL))
    self->lesson = lessons->len > 0 ? ((const FbItem *) lessons->pdata[0])->id : 0;
  fb_empty_box (self->lessons);
  for (guint i = 0; i < lessons->len; i++)
    add_lesson (self, lessons->pdata[i]);
  gtk_widget_set_visible (self->lessons, lessons->len > 0);
  gtk_widget_set_visible (self->nothing, lessons->len == 0);
  show_choice (self);
}

static void
on_model_changed (FbClassSetup *self, const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);
      const FbItem *item = change->after ? change->after : change->before;

      if (item && item->kind == FB_ITEM_LESSON)
        {
          list_lessons (self);
          return;
        }
    }
}

/* Users are added from the command line too, of which the session hears nothing. */
static void
list_users (FbClassSetup *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    fb_roster_reload (self->roster);
}

/* ---- Starting ---- */

static void
on_started (GtkWidget *widget, const char *refusal)
{
  FbClassSetup *self = FB_CLASS_SETUP (widget);

  self->is_starting = FALSE;
  fb_show_remark (self->refusal, refusal);
  show_choice (self);
}

static void
on_start_clicked (FbClassSetup *self)
{
  g_autoptr (GVariant) crews = fb_roster_dup_crews (self->roster);

  self->is_starting = TRUE;
  fb_show_remark (self->refusal, NULL);
  show_choice (self);
  fb_class_watch_order (self->watch, FB_ASK_CLASS_START,
                        g_variant_new ("(s@a(sas))", get_lesson (self)->name, crews), self, on_started);
}

/* ---- Making it ---- */

static void
add_lessons (FbClassSetup *self, GtkWidget *columns)
{
  GtkWidget *side = fb_add_box (columns, GTK_ORIENTATION_VERTICAL, 6, NULL);
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 12, NULL), *scroller, *words;

  fb_add_label (side, _ ("Lesson"), "heading caption-line");
  self->nothing = fb_add_box (side, GTK_ORIENTATION_HORIZONTAL, 12, "advice");
  words = fb_add_wrapping_label (self->nothing, NULL);
  gtk_widget_set_hexpand (words, TRUE);
  fb_show_remark (words, _ ("A class takes a lesson, and this project has none yet."));
  fb_add_button (self->nothing, "make", _ ("Make a Lesson…"), NULL, "win.lessons");
  self->group = g_object_new (GTK_TYPE_CHECK_BUTTON, "visible", FALSE, NULL);
  gtk_box_append (GTK_BOX (side), self->group);
  self->lessons = fb_add_box (column, GTK_ORIENTATION_VERTICAL, 0, "card lessons");
  self->briefing = fb_add_wrapping_label (column, "briefing");
  scroller = fb_column_scroller_new (column);
  gtk_widget_set_vexpand (scroller, TRUE);
  gtk_box_append (GTK_BOX (side), scroller);
}

GtkWidget *
fb_class_setup_new (FbClassWatch *watch)
{
  FbClassSetup *self = g_object_new (FB_TYPE_CLASS_SETUP, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  FbSession *session = fb_class_watch_get_session (watch);
  GtkWidget *title, *head = fb_add_class_head (GTK_WIDGET (self), &title, &self->summary);
  GtkWidget *columns = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 24, "columns");

  self->watch = g_object_ref (watch);
  fb_show_text (title, _ ("Start a Class"));
  self->start = fb_add_button (head, "start-class", _ ("Start Class"), NULL, NULL);
  gtk_widget_add_css_class (self->start, "suggested-action");
  self->refusal = fb_add_wrapping_label (GTK_WIDGET (self), "refusal error");
  gtk_box_set_homogeneous (GTK_BOX (columns), TRUE);
  add_lessons (self, columns);
  self->roster = fb_roster_new (session);
  gtk_box_append (GTK_BOX (columns), self->roster);
  gtk_box_append (GTK_BOX (self), g_object_new (ADW_TYPE_CLAMP, "maximum-size", 1200, "tightening-threshold",
                                                1200, "vexpand", TRUE, "child", columns, NULL));

  g_signal_connect_swapped (self->start, "clicked", G_CALLBACK (on_start_clicked), self);
  g_signal_connect_object (self->roster, "changed", G_CALLBACK (show_choice), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (watch, "changed", G_CALLBACK (list_users), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (list_lessons), NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (list_users), NULL);
  return GTK_WIDGET (self);
}

static void
fb_class_setup_finalize (GObject *object)
{
  g_object_unref (FB_CLASS_SETUP (object)->watch);
  G_OBJECT_CLASS (fb_class_setup_parent_class)->finalize (object);
}

static void
fb_class_setup_class_init (FbClassSetupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_class_setup_finalize;
}

static void
fb_class_setup_init (FbClassSetup *self)
{
}
