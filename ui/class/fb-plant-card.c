#include "ui/class/fb-plant-card.h"

#include "canvas/fb-menu.h"
#include "engine/sdk/fb-words.h"
#include "ui/class/fb-class-faults.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/operate/fb-alarm-rows.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_OBJECTIVES 7

#define FB_TYPE_PLANT_CARD (fb_plant_card_get_type ())
G_DECLARE_FINAL_TYPE (FbPlantCard, fb_plant_card, FB, PLANT_CARD, GtkBox)

struct _FbPlantCard
{
  GtkBox parent_instance;

  GtkWidget *crew, *state, *clock, *presence, *people, *fresh, *alarm, *malfunctions, *objectives, *score;
  GtkWidget *run; /* only if it is roomy */
  struct
  {
    GtkWidget *box, *count;
  } priorities[FB_LEAST_URGENT];

  FbClassWatch *watch;
  guint number;
  gboolean is_running;
};

G_DEFINE_FINAL_TYPE (FbPlantCard, fb_plant_card, GTK_TYPE_BOX)

/* Setting a tooltip again, even to the same text, would disturb the one that is up. */
static void
show_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

static void
show_words (GtkWidget *label, const char *text)
{
  fb_show_text (label, text);
  show_tooltip (label, *text ? text : NULL);
}

/* A label that takes what room there is, and asks for none. */
static GtkWidget *
add_words (GtkWidget *box, const char *name, const char *style)
{
  GtkWidget *label = fb_add_label (box, NULL, style);

  g_object_set (label, "name", name, "hexpand", TRUE, "max-width-chars", 1, NULL);
  return label;
}

static GtkWidget *
add_figure (GtkWidget *box, const char *name, const char *style)
{
  GtkWidget *label = fb_add_label (box, NULL, style);

  g_object_set (label, "name", name, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  return label;
}

/* ---- Showing ---- */

void
fb_show_objectives (GtkWidget *box, const FbScore *score, guint most)
{
  gboolean has_titles = gtk_orientable_get_orientation (GTK_ORIENTABLE (box)) == GTK_ORIENTATION_VERTICAL;
  guint n = score ? score->objectives->len : 0, n_shown = n > most ? most - 1 : n;
  GtkWidget *row;

  if (n != GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (box), "fb-count")))
    {
      g_autofree char *more = g_strdup_printf (has_titles ? _ ("and %u more") : "+%u", n - n_shown);

      g_object_set_data (G_OBJECT (box), "fb-count", GUINT_TO_POINTER (n));
      fb_empty_box (box);
      for (guint i = 0; i < n_shown; i++)
        {
          row = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
          g_object_set (fb_add_verdict_icon (row), "valign", GTK_ALIGN_CENTER, "can-target", FALSE, NULL);
          if (has_titles)
            add_words (row, "objective", NULL);
        }
      if (n_shown < n)
        fb_add_label (box, more, "dim-label");
    }
  row = gtk_widget_get_first_child (box);
  for (guint i = 0; i < n_shown; i++, row = gtk_widget_get_next_sibling (row))
    {
      const FbObjectiveScore *objective = &g_array_index (score->objectives, FbObjectiveScore, i);
      gboolean has_reason = objective->verdict != FB_VERDICT_PENDING && *objective->reason;
      g_autofree char *tooltip =
          g_strjoin ("\n", objective->title, has_reason ? objective->reason : NULL, NULL);

      fb_verdict_icon_show (gtk_widget_get_first_child (row), objective->verdict);
      show_tooltip (row, tooltip);
      if (has_titles)
        fb_show_text (gtk_widget_get_last_child (row), objective->title);
    }
}

static void
append_listed (GString *list, const char *text)
{
  g_string_append (g_string_append (list, list->len > 0 ? _ (", ") : ""), text);
}

gboolean
fb_is_present (const FbClassPlant *plant, const char *user)
{
  for (int i = 0; plant->present[i]; i++)
    if (fb_same_name (plant->present[i], user))
      return TRUE;
  return FALSE;
}

static void
show_people (FbPlantCard *self, const FbClassPlant *plant)
{
  g_autoptr (GString) present = g_string_new (NULL), absent = g_string_new (NULL);
  g_autofree char *text = NULL;
  gboolean is_alone = plant->users[0] && !plant->users[1] && g_str_equal (plant->users[0], plant->crew);

  for (int i = 0; plant->users[i]; i++)
    append_listed (fb_is_present (plant, plant->users[i]) ? present : absent, plant->users[i]);
  text = is_alone            ? g_strdup (present->len > 0 ? _ ("Connected") : _ ("Not connected"))
         : absent->len == 0  ? g_strdup (present->str)
         : present->len == 0 ? g_strdup_printf (_ ("Not connected: %s"), absent->str)
                             : g_strdup_printf (_ ("%s · not connected: %s"), present->str, absent->str);
  show_words (self->people, text);
  fb_set_style (self->presence, "here", present->len > 0);
  fb_set_style (self->presence, "some", present->len > 0 && absent->len > 0);
  fb_set_style (self->people, "dim-label", present->len == 0);
}

static void
show_alarms (FbPlantCard *self, const FbClassPlant *plant)
{
  g_autofree char *fresh = g_strdup_printf (_ ("%u new"), plant->n_unacknowledged);

  show_words (self->alarm, plant->n_alarms > 0 ? plant->worst_alarm : _ ("No alarms"));
  fb_set_style (self->alarm, "dim-label", plant->n_alarms == 0);
  fb_set_style (self->alarm, "new", plant->n_unacknowledged > 0);
  fb_show_remark (self->fresh, plant->n_unacknowledged > 0 ? fresh : NULL);
  for (int i = 0; i < FB_LEAST_URGENT; i++)
    {
      g_autofree char *count = g_strdup_printf ("%u", plant->n_by_priority[i]);
      g_autofree char *style = g_strdup_printf ("priority-%d", i + 1);

      fb_set_style (self->priorities[i].box, "none", plant->n_by_priority[i] == 0);
      fb_show_text (self->priorities[i].count, count);
      fb_set_style (self, style, plant->worst_priority == i + 1);
    }
}

static void
show_malfunctions (FbPlantCard *self, const FbClassPlant *plant)
{
  const FbModel *model = fb_session_get_model (fb_class_watch_get_session (self->watch));
  g_autoptr (GString) text = g_string_new (NULL);
  guint n = g_strv_length (plant->malfunctions);

  for (guint i = 0; i < n; i++)
    {
      const FbItem *item = fb_model_find (model, plant->malfunctions[i]);

      append_listed (text, item && item->kind == FB_ITEM_MALFUNCTION ? fb_training_get_title (item)
                                                                     : plant->malfunctions[i]);
    }
  if (n > 1)
    {
      g_autofree char *count = g_strdup_printf ("(%u) ", n);

      g_string_prepend (text, count);
    }
  show_words (self->malfunctions, n > 0 ? text->str : _ ("No malfunctions"));
  fb_set_style (self->malfunctions, "dim-label", n == 0);
  fb_set_style (self->malfunctions, "upset", n > 0);
}

static void
show_state (FbPlantCard *self, const FbClassPlant *plant)
{
  const FbScore *score = plant->score;
  gint64 time_us = score ? score->end_us - score->start_us : plant->time_us;
  g_autofree char *clock = score && self->run
                               ? fb_score_dup_clock (score)
                               : fb_lesson_format_time (time_us / G_USEC_PER_SEC * G_USEC_PER_SEC);
  g_autofree char *verdict = score ? fb_score_dup_verdict (score) : g_strdup (_ ("No lesson"));

  self->is_running = plant->running;
  fb_show_text (self->state, plant->running ? _ ("Running") : _ ("Frozen"));
  fb_set_style (self->state, "running", plant->running);
  fb_show_text (self->clock, clock);
  fb_show_text (self->score, verdict);
  fb_set_style (self->score, "success", score && score->is_over && score->is_passed);
  fb_set_style (self->score, "error", score && score->is_over && !score->is_passed);
  fb_show_objectives (self->objectives, score, MOST_OBJECTIVES);
  if (self->run)
    {
      gtk_button_set_label (GTK_BUTTON (self->run), plant->running ? _ ("Freeze") : _ ("Run"));
      fb_name_control (self->run, gtk_button_get_label (GTK_BUTTON (self->run)));
    }
}

void
fb_plant_card_show (GtkWidget *card, const FbClassPlant *plant)
{
  FbPlantCard *self = FB_PLANT_CARD (card);

  show_words (self->crew, plant->crew);
  show_state (self, plant);
  show_people (self, plant);
  show_alarms (self, plant);
  show_malfunctions (self, plant);
}

/* ---- Controls ---- */

static void
make_menu (GtkMenuButton *button, gpointer data)
{
  FbPlantCard *self = data;
  g_autoptr (GMenu) menu = g_menu_new (), section = g_menu_new ();
  g_autoptr (GMenu) faults = fb_class_faults_create_menu (self->watch, self->number);

  fb_menu_add (menu, _ ("Look Into"), "class.look", g_variant_new_uint32 (self->number));
  fb_menu_add (menu, self->is_running ? _ ("Freeze") : _ ("Run"), "class.give",
               g_variant_new ("(us)", self->number, self->is_running ? "freeze" : "run"));
  g_menu_append_submenu (section, _ ("Fail"), G_MENU_MODEL (faults));
  fb_menu_add (section, _ ("Clear Malfunctions"), "class.give",
               g_variant_new ("(us)", self->number, FB_CLEAR_FAULTS));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_run_clicked (FbPlantCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "class.give", "(us)", self->number,
                              self->is_running ? "freeze" : "run");
}

static void
add_buttons (FbPlantCard *self)
{
  GtkWidget *line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "buttons");

  gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
  g_object_set (fb_add_button (line, "look", _ ("Look Into"), NULL, NULL), "action-target",
                g_variant_new_uint32 (self->number), "action-name", "class.look", NULL);
  self->run = fb_add_button (line, "run", _ ("Run"), NULL, NULL);
  g_signal_connect_swapped (self->run, "clicked", G_CALLBACK (on_run_clicked), self);
  fb_add_faults_button (line, self->watch, self->number);
}

/* ---- Making it ---- */

static GtkWidget *
add_line (FbPlantCard *self)
{
  return fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 5, NULL);
}

static void
add_head (FbPlantCard *self)
{
  GtkWidget *line = add_line (self);
  GtkWidget *menu = g_object_new (GTK_TYPE_MENU_BUTTON, "name", "menu", "icon-name", "view-more-symbolic",
                                  "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  self->crew = add_words (line, "crew", "crew");
  self->state = add_figure (line, "state", "state");
  gtk_widget_set_valign (self->state, GTK_ALIGN_CENTER);
  fb_name_control (menu, _ ("Orders for This Plant"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu), make_menu, self, NULL);
  gtk_box_append (GTK_BOX (line), menu);

  line = add_line (self);
  self->presence = fb_add_box (line, GTK_ORIENTATION_HORIZONTAL, 0, "presence");
  gtk_widget_set_valign (self->presence, GTK_ALIGN_CENTER);
  self->people = add_words (line, "people", NULL);
  self->clock = add_figure (line, "clock", "numeric");
}

static void
add_alarms (FbPlantCard *self, int size)
{
  GtkWidget *line = add_line (self);

  gtk_widget_add_css_class (line, "alarms");
  for (int i = 0; i < FB_LEAST_URGENT; i++)
    {
      g_autofree char *name = g_strdup_printf ("priority:%d", i + 1);
      GtkWidget *pair = self->priorities[i].box = fb_add_box (line, GTK_ORIENTATION_HORIZONTAL, 2, NULL);

      g_object_set (pair, "name", name, "tooltip-text", fb_priority_get_label (i + 1), NULL);
      fb_marker_show (fb_add_marker (pair, size), (FbLiveAlarm){ FB_ALARM_ACTIVE, i + 1 });
      self->priorities[i].count = add_figure (pair, "count", "numeric");
    }
  self->fresh = add_words (line, "new", "numeric");
  gtk_label_set_xalign (GTK_LABEL (self->fresh), 1);
  self->alarm = add_words (GTK_WIDGET (self), "alarm", NULL);
}

GtkWidget *
fb_plant_card_new (FbClassWatch *watch, guint number, gboolean is_roomy)
{
  g_autofree char *name = g_strdup_printf ("plant:%u", number);
  FbPlantCard *self =
      g_object_new (FB_TYPE_PLANT_CARD, "name", name, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *foot;

  self->watch = g_object_ref (watch);
  self->number = number;
  fb_set_style (self, "roomy", is_roomy);
  add_head (self);
  add_alarms (self, is_roomy ? 18 : 16);
  self->malfunctions = add_words (GTK_WIDGET (self), "malfunctions", NULL);

  foot = is_roomy ? GTK_WIDGET (self) : add_line (self);
  self->score = add_figure (foot, "score", "score numeric");
  self->objectives = fb_add_box (foot, is_roomy ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
                                 is_roomy ? 3 : 1, "objectives");
  gtk_widget_set_hexpand (self->score, TRUE);
  gtk_widget_set_vexpand (self->objectives, is_roomy);
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
  if (is_roomy)
    add_buttons (self);
  return GTK_WIDGET (self);
}

static void
fb_plant_card_finalize (GObject *object)
{
  g_object_unref (FB_PLANT_CARD (object)->watch);
  G_OBJECT_CLASS (fb_plant_card_parent_class)->finalize (object);
}

static void
fb_plant_card_class_init (FbPlantCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_plant_card_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "plant");
}

static void
fb_plant_card_init (FbPlantCard *self)
{
}
