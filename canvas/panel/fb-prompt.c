#include "canvas/panel/fb-prompt.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define WIDTH_CHARS 28

struct _FbPrompt
{
  GtkPopover parent_instance;

  GtkWidget *title, *hint, *row, *entry, *unit, *reason, *cancel, *accept;
  char *field_hint, *field_verb; /* NULL if it has no field */
  gboolean is_answered;
};

G_DEFINE_FINAL_TYPE (FbPrompt, fb_prompt, GTK_TYPE_POPOVER)

FbPrompt *
fb_prompt_new (const char *title)
{
  FbPrompt *self = g_object_new (FB_TYPE_PROMPT, NULL);

  gtk_label_set_text (GTK_LABEL (self->title), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return self;
}

static void
take_focus (FbPrompt *self)
{
  gtk_widget_grab_focus (fb_prompt_is_confirming (self) ? self->cancel : self->entry);
}

static void
show (FbPrompt *self, const char *hint, const char *verb, gboolean has_field)
{
  self->is_answered = FALSE;
  gtk_label_set_text (GTK_LABEL (self->hint), hint);
  gtk_widget_set_visible (self->hint, *hint != '\0');
  gtk_widget_set_css_classes (self->hint, (const char *[]){ has_field ? "dim-label" : NULL, NULL });
  gtk_button_set_label (GTK_BUTTON (self->accept), verb);
  gtk_widget_set_visible (self->reason, FALSE);
  gtk_widget_remove_css_class (self->entry, "error");
  gtk_widget_set_visible (self->row, TRUE);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (has_field ? self->entry : self->cancel);
  gtk_widget_set_visible (self->row, has_field);
}

void
fb_prompt_ask (FbPrompt *self, const char *hint, const char *text, const char *unit, const char *verb)
{
  self->field_hint = g_strdup (hint);
  self->field_verb = g_strdup (verb);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  gtk_label_set_text (GTK_LABEL (self->unit), unit ? unit : "");
  gtk_widget_set_visible (self->unit, unit != NULL);
  show (self, hint, verb, TRUE);
}

void
fb_prompt_confirm (FbPrompt *self, const char *question, const char *verb)
{
  GtkWidget *box = gtk_widget_get_parent (self->hint);

  /* The buttons stay under the pointer, or else a second click would miss them and close it. */
  gtk_widget_set_size_request (box, -1, gtk_widget_get_height (box));
  show (self, question, verb, FALSE);
}

void
fb_prompt_refuse (FbPrompt *self, const char *reason)
{
  self->is_answered = FALSE;
  if (self->field_verb)
    show (self, self->field_hint, self->field_verb, TRUE);
  gtk_label_set_text (GTK_LABEL (self->reason), reason);
  gtk_widget_set_visible (self->reason, TRUE);
  gtk_widget_add_css_class (self->entry, "error");
}

gboolean
fb_prompt_is_confirming (FbPrompt *self)
{
  return !gtk_widget_get_visible (self->row);
}

static void
answer (FbPrompt *self)
{
  g_autofree char *typed = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  if (self->is_answered)
    return;
  self->is_answered = TRUE;
  g_signal_emit_by_name (self, "answered", g_strstrip (typed));
}

/* The second half of a double click would answer a question that the first has only just brought up. */
static void
drop_second_click (GtkGesture *gesture, int n_presses)
{
  if (n_presses > 1)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
fb_prompt_show (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fb_prompt_parent_class)->show (widget);
  take_focus (FB_PROMPT (widget));
}

static void
fb_prompt_finalize (GObject *object)
{
  g_free (FB_PROMPT (object)->field_hint);
  g_free (FB_PROMPT (object)->field_verb);
  G_OBJECT_CLASS (fb_prompt_parent_class)->finalize (object);
}

static void
fb_prompt_class_init (FbPromptClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_prompt_finalize;
  GTK_WIDGET_CLASS (klass)->show = fb_prompt_show;
  g_signal_new ("answered", FB_TYPE_PROMPT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static GtkWidget *
append (GtkWidget *box, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

static GtkWidget *
append_label (GtkWidget *box, const char *css_class)
{
  return append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "width-chars", WIDTH_CHARS, "max-width-chars",
                                    WIDTH_CHARS, "css-classes", (const char *[]){ css_class, NULL }, NULL));
}

static void
fb_prompt_init (FbPrompt *self)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin-start", 4,
                    "margin-end", 4, "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, "margin-top", 4, NULL);
  GtkEventController *clicks =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  self->title = append_label (box, "heading");
  self->row = append (box, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  self->entry = append (self->row, g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "max-length", 200, NULL));
  self->unit = append (self->row, gtk_label_new (NULL));
  self->hint = append_label (box, NULL);
  gtk_widget_set_vexpand (self->hint, TRUE);
  self->reason = append_label (box, "error");
  self->cancel = append (buttons, gtk_button_new_with_label (_ ("Cancel")));
  self->accept = append (buttons, gtk_button_new ());
  gtk_widget_add_css_class (self->accept, "suggested-action");
  append (box, buttons);

  /* A popover measures its child as if that had the shadow's width too, and so counts too few lines. */
  gtk_popover_set_child (GTK_POPOVER (self), g_object_new (ADW_TYPE_CLAMP, "child", box, "maximum-size", 1,
                                                           "tightening-threshold", 1, NULL));

  gtk_widget_add_controller (buttons, clicks);
  g_signal_connect (clicks, "pressed", G_CALLBACK (drop_second_click), NULL);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (answer), self);
  g_signal_connect_swapped (self->accept, "clicked", G_CALLBACK (answer), self);
  g_signal_connect_swapped (self->cancel, "clicked", G_CALLBACK (gtk_popover_popdown), self);
}
