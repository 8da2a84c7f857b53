#include "ui/operate/fb-faceplate-private.h"

#include "canvas/fb-access.h"
#include "ui/operate/fb-audience.h"

G_DEFINE_FINAL_TYPE (FbFaceplate, fb_faceplate, GTK_TYPE_BOX)

static void
close_faceplate (FbFaceplate *self)
{
  g_signal_emit_by_name (self, "closed");
}

/* ---- Permissives and trips ---- */

static void
add_condition (FbFaceplate *self, const FbConditions *group, const char *port)
{
  GtkWidget *line = fb_add_box (self->conditions, GTK_ORIENTATION_HORIZONTAL, 6, "condition");
  g_autofree char *source = fb_equipment_name_source (&self->equipment, port);

  gtk_box_append (GTK_BOX (line), gtk_image_new ());
  fb_show_remark (fb_add_wrapping_label (line, NULL), source);
  g_object_set (line, "name", port, NULL);
  g_object_set_data (G_OBJECT (line), "fb-group", (gpointer) group);
}

static void
list_conditions (FbFaceplate *self)
{
  fb_empty_box (self->conditions);
  for (const FbConditions *group = self->equipment.kind->conditions; group->stem; group++)
    for (int number = 1, n_listed = 0; number <= self->equipment.module->module.shape->count; number++)
      {
        g_autofree char *port = g_strdup_printf ("%s%d", group->stem, number);

        if (!fb_equipment_is_wired (&self->equipment, port))
          continue;
        if (n_listed++ == 0)
          fb_add_label (self->conditions, _ (group->title), "key");
        add_condition (self, group, port);
      }
  gtk_widget_set_visible (self->conditions, gtk_widget_get_first_child (self->conditions) != NULL);
}

static void
show_conditions (FbFaceplate *self)
{
  for (GtkWidget *line = gtk_widget_get_first_child (self->conditions); line;
       line = gtk_widget_get_next_sibling (line))
    {
      const FbConditions *group = g_object_get_data (G_OBJECT (line), "fb-group");
      GtkWidget *image = gtk_widget_get_first_child (line);
      gboolean healthy = group && (fb_equipment_read (&self->equipment, gtk_widget_get_name (line)).value !=
                                   0) == group->healthy;
      const char *icon = !healthy         ? "window-close-symbolic"
                         : group->healthy ? "object-select-symbolic"
                                          : "list-remove-symbolic";

      if (!group || g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (image)), icon) == 0)
        continue;
      gtk_image_set_from_icon_name (GTK_IMAGE (image), icon);
      fb_name_control (image, healthy ? _ ("In order") : _ ("Not in order"));
      fb_set_style (line, "hinders", !healthy);
    }
}

/* ---- Alarms ---- */

static gboolean
has_alarm (FbFaceplate *self, FbId id)
{
  for (guint i = 0; i < self->alarms->len; i++)
    if (g_array_index (self->alarms, FbId, i) == id)
      return TRUE;
  return FALSE;
}

static void
show_alarms (FbFaceplate *self)
{
  g_autoptr (GArray) rows = fb_list_alarm_rows (self->equipment.session);
  FbAlarmRow shown[FB_FACEPLATE_ALARMS];
  guint n_shown = 0;

  for (guint i = 0; i < rows->len && n_shown < FB_FACEPLATE_ALARMS; i++)
    {
      const FbAlarmRow *row = &g_array_index (rows, FbAlarmRow, i);

      if (!(row->status.state & FB_ALARM_SUPPRESSED) && has_alarm (self, row->status.id))
        shown[n_shown++] = *row;
    }
  for (guint i = 0; i < FB_FACEPLATE_ALARMS; i++)
    fb_alarm_line_show (self->alarm_lines[i], self->equipment.model, i < n_shown ? &shown[i] : NULL);
  g_free (self->ack);
  self->ack = fb_alarm_rows_dup_ack (self->equipment.session, shown, n_shown);
  gtk_widget_set_visible (gtk_widget_get_parent (self->acknowledge), n_shown > 0);
  gtk_widget_set_visible (self->acknowledge, self->ack != NULL);
}

static void
on_acknowledge (FbFaceplate *self)
{
  if (self->ack)
    fb_submit_from (self, self->equipment.session, self->ack);
}

/* ---- Following the plant and the model ---- */

static void
show_truths (GtkWidget *widget)
{
  FbFaceplate *self = FB_FACEPLATE (widget);
  g_autoptr (GArray) variables = fb_equipment_list_variables (&self->equipment);
  g_autoptr (GString) text = g_string_new (NULL);
  FbTruth truth;

  for (guint i = 0; i < variables->len; i++)
    if (fb_truths_find (self->truths, g_array_index (variables, FbRef, i), &truth))
      {
        g_autofree char *tag = fb_model_dup_tag (self->equipment.model, g_array_index (variables, FbRef, i));
        g_autofree char *value = fb_truths_format (self->truths, g_array_index (variables, FbRef, i), &truth);

        g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s is really %s"), tag, value);
      }
  fb_show_remark (self->truth, text->len > 0 ? text->str + 1 : NULL);
}

static void
show_values (gpointer data)
{
  FbFaceplate *self = data;
  FbEquipmentState state = self->equipment.kind->get_state (&self->equipment);
  gboolean is_stale = fb_session_get_outage (self->equipment.session) != NULL;

  if (is_stale)
    fb_faceplate_lift (self);
  fb_set_style (self->conditions, "dim-label", is_stale);
  fb_show_text (self->state, is_stale                                  ? _ ("Stale")
                             : self->equipment.module->module.disabled ? _ ("Disabled")
                                                                       : state.word);
  fb_show_remark (self->cause, state.cause);
  fb_set_style (self, "abnormal", state.abnormal);
  g_free (state.cause);
  fb_faceplate_show_gauges (self);
  fb_faceplate_show_orders (self);
  show_conditions (self);
}

/* Its values may stay the same, and yet what can be done with them has changed. */
static void
on_status_changed (FbFaceplate *self)
{
  if (self->is_barred == !fb_station_can_operate (self->equipment.session, NULL))
    return;
  self->is_barred = !self->is_barred;
  show_values (self);
  show_alarms (self);
}

static void
show_model (FbFaceplate *self)
{
  const FbEquipment *equipment = &self->equipment;
  g_autoptr (GArray) variables = fb_equipment_list_variables (equipment);
  const char *desc = equipment->item->desc ? equipment->item->desc : equipment->module->desc;
  g_autofree char *name = g_strconcat ("faceplate:", equipment->item->name, NULL);

  gtk_widget_set_name (GTK_WIDGET (self), name);
  fb_name_control (self, equipment->item->name);
  fb_show_text (self->title, equipment->item->name);
  fb_show_remark (self->desc, desc);
  gtk_widget_set_tooltip_text (self->desc, desc);

  g_clear_pointer (&self->alarms, g_array_unref);
  self->alarms = fb_equipment_list_alarms (equipment);
  self->critical = fb_equipment_is_critical (equipment);
  list_conditions (self);
  fb_watch_set_variables (self->watch, (FbRef *) variables->data, variables->len);
  fb_faceplate_choose_pens (self);
  show_values (self);
  show_alarms (self);
}

static void
on_model_changed (FbFaceplate *self)
{
  FbEquipment renewed;

  if (fb_equipment_init (&renewed, self->equipment.session, self->id) && renewed.item->id == self->id &&
      renewed.kind == self->equipment.kind)
    {
      self->equipment = renewed;
      show_model (self);
    }
  else
    close_faceplate (self);
}

/* ---- The widget ---- */

static void
add_head (FbFaceplate *self)
{
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 4, "head"), *line, *close;

  self->handle = fb_add_box (head, GTK_ORIENTATION_VERTICAL, 0, NULL);
  line = fb_add_box (self->handle, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->title = fb_add_label (line, NULL, "tag");
  self->state = fb_add_label (line, NULL, "state");
  self->desc = fb_add_label (self->handle, NULL, "desc");
  g_object_set (self->title, "name", "title", "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_object_set (self->state, "name", "state", "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set (self->desc, "max-width-chars", 1, NULL);

  close = fb_add_button (head, "close-faceplate", _ ("Close the Faceplate"), "window-close-symbolic", NULL);
  g_object_set (close, "has-frame", FALSE, "valign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (close_faceplate), self);
}

/* What comes and goes is below the controls, so that they never move under the pointer. */
static void
add_body (FbFaceplate *self)
{
  GtkWidget *alarms;

  self->body = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, "plate");
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->body, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
  fb_faceplate_add_gauges (self);
  fb_faceplate_add_orders (self);
  self->refusal = fb_add_wrapping_label (self->body, "refusal");
  self->hint = fb_add_wrapping_label (self->body, "hint");
  self->cause = fb_add_wrapping_label (self->body, "cause");
  self->truth = fb_add_wrapping_label (self->body, "truth");
  self->conditions = fb_add_box (self->body, GTK_ORIENTATION_VERTICAL, 2, NULL);
  fb_faceplate_add_trend (self);

  alarms = fb_add_box (self->body, GTK_ORIENTATION_VERTICAL, 2, NULL);
  for (int i = 0; i < FB_FACEPLATE_ALARMS; i++)
    gtk_box_append (GTK_BOX (alarms), GTK_WIDGET (self->alarm_lines[i] = fb_alarm_line_new (FALSE)));
  self->acknowledge = fb_add_button (alarms, "acknowledge", _ ("Acknowledge"), NULL, NULL);
  g_signal_connect_swapped (self->acknowledge, "clicked", G_CALLBACK (on_acknowledge), self);
}

FbFaceplate *
fb_faceplate_new (const FbEquipment *equipment)
{
  FbFaceplate *self = g_object_new (FB_TYPE_FACEPLATE, "orientation", GTK_ORIENTATION_VERTICAL, "focusable",
                                    TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  FbSession *session = equipment->session;

  self->equipment = *equipment;
  self->id = equipment->item->id;
  self->watch = fb_session_watch (session, show_values, NULL, self);
  add_head (self);
  add_body (self);
  show_model (self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  self->is_barred = !fb_station_can_operate (session, NULL);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "alarms-changed", G_CALLBACK (show_alarms), self, G_CONNECT_SWAPPED);
  return self;
}

FbId
fb_faceplate_get_id (FbFaceplate *self)
{
  return self->id;
}

GtkWidget *
fb_faceplate_get_handle (FbFaceplate *self)
{
  return self->handle;
}

/* A scrolled window takes no account of the width at which its text wraps. */
int
fb_faceplate_measure_height (FbFaceplate *self, int width)
{
  int head, body;

  gtk_widget_measure (gtk_widget_get_parent (self->handle), GTK_ORIENTATION_VERTICAL, width, NULL, &head,
                      NULL, NULL);
  gtk_widget_measure (self->body, GTK_ORIENTATION_VERTICAL, width, NULL, &body, NULL, NULL);
  return head + body;
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  if (!fb_faceplate_cancel (FB_FACEPLATE (widget)))
    close_faceplate (FB_FACEPLATE (widget));
  return TRUE;
}

static void
fb_faceplate_unmap (GtkWidget *widget)
{
  fb_faceplate_lift (FB_FACEPLATE (widget));
  fb_faceplate_cancel (FB_FACEPLATE (widget));
  GTK_WIDGET_CLASS (fb_faceplate_parent_class)->unmap (widget);
}

static void
fb_faceplate_root (GtkWidget *widget)
{
  FbFaceplate *self = FB_FACEPLATE (widget);

  GTK_WIDGET_CLASS (fb_faceplate_parent_class)->root (widget);
  if (fb_get_audience (widget) == FB_FOR_INSTRUCTOR)
    self->truths = fb_truths_new (self->equipment.session, widget, show_truths);
}

/* An answer that is under way may keep it alive after its equipment is gone. */
static void
fb_faceplate_unroot (GtkWidget *widget)
{
  FbFaceplate *self = FB_FACEPLATE (widget);

  GTK_WIDGET_CLASS (fb_faceplate_parent_class)->unroot (widget);
  g_signal_handlers_disconnect_by_data (self->equipment.session, self);
  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->truths, fb_truths_free);
  g_clear_pointer (&self->pens, fb_pens_free);
}

static void
fb_faceplate_finalize (GObject *object)
{
  g_array_unref (FB_FACEPLATE (object)->alarms);
  g_free (FB_FACEPLATE (object)->ack);
  G_OBJECT_CLASS (fb_faceplate_parent_class)->finalize (object);
}

static void
fb_faceplate_class_init (FbFaceplateClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_faceplate_finalize;
  widget_class->unmap = fb_faceplate_unmap;
  widget_class->root = fb_faceplate_root;
  widget_class->unroot = fb_faceplate_unroot;
  gtk_widget_class_set_css_name (widget_class, "faceplate");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  g_signal_new ("closed", FB_TYPE_FACEPLATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_faceplate_init (FbFaceplate *self)
{
}
