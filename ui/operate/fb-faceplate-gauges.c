/* A faceplate's bars and numbers. */
#include "ui/operate/fb-faceplate-private.h"

#include "engine/model/fb-composite.h"
#include "widgets-lib/fb-format.h"
#include "widgets-lib/instruments/fb-live.h"
#include "widgets-lib/instruments/fb-scale.h"
#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define NUMERALS 30 /* the room for a scale */
#define END 8       /* and for what overhangs its ends */
#define CAPTION 14

/* ---- Bars ---- */

static double
get_fraction (FbVariableInfo scale, double value)
{
  return isnan (value) ? 0 : CLAMP ((value - scale.low) / (scale.high - scale.low), 0, 1);
}

static void
draw_bar (FbFaceplate *self, const FbFace *face, const FbGauge *gauge, FbRuler ruler, double thickness)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  FbVariableInfo scale = fb_equipment_get_scale (&self->equipment, gauge);
  FbReading reading = fb_equipment_read (&self->equipment, gauge->port);
  FbRect trough = fb_ruler_get_box (ruler, 0, 1, -thickness, -2);
  FbColour ink = gauge->role == FB_GAUGE_OUTPUT || reading.quality != 0 ? inks->line : inks->value;

  fb_face_fill_box (face, fb_rect_grow (trough, 1), inks->faint_line);
  fb_face_fill_box (face, trough, inks->field);
  fb_ruler_draw (ruler, face, scale.low, scale.high, NUMERALS, inks->label);
  if (!(reading.quality & FB_QUALITY_UNKNOWN))
    fb_face_fill_box (
        face, fb_ruler_get_box (ruler, 0, get_fraction (scale, reading.value), 2 - thickness, -4), ink);
  if (reading.quality & (FB_QUALITY_BAD | FB_QUALITY_HELD | FB_QUALITY_STALE))
    fb_face_draw_state_marker (face, fb_reading_get_state (reading), fb_rect_centre (trough), 16);
  if (fb_ruler_is_upright (ruler))
    fb_face_write (face, _ (gauge->label), (FbFont){ 10, TRUE },
                   (FbRect){ fb_rect_centre (trough).x - 20, face->height - CAPTION, 40, CAPTION },
                   FB_ALIGN_CENTRE, inks->label);
}

static void
draw_alarm_limits (FbFaceplate *self, const FbFace *face, FbRuler ruler, double thickness)
{
  const FbEquipment *equipment = &self->equipment;
  const FbModel *model = equipment->model;
  FbRef measure =
      fb_model_follow (model, fb_equipment_get_variable (equipment, equipment->kind->gauges->port));
  FbVariableInfo scale = fb_equipment_get_scale (equipment, equipment->kind->gauges);
  FbAlarmSpec spec;

  for (guint i = 0; i < self->alarms->len; i++)
    if (fb_alarm_read (fb_model_get (model, g_array_index (self->alarms, FbId, i)), &spec, NULL) &&
        spec.kind <= FB_ALARM_LOW_LOW && spec.limit >= scale.low && spec.limit <= scale.high &&
        fb_ref_equal (fb_model_follow (model, fb_model_resolve_mention (model, spec.tag)), measure))
      fb_face_fill_box (face,
                        fb_ruler_get_mark (ruler, get_fraction (scale, spec.limit), 2, -thickness - 5, -2),
                        fb_colour_mix (fb_alarm_get_colour (spec.priority), 0x808080ff, 0.35));
}

static gboolean
is_loop (FbFaceplate *self)
{
  return self->equipment.kind->gauges[2].port != NULL;
}

static void
draw_bars (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FbFaceplate *self = data;
  FbPanelLook look = fb_get_look (GTK_WIDGET (area), FALSE);
  FbFace face = { cr, width, height, 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (area)), &look };
  double bottom = height - CAPTION - END / 2.0, thickness = is_loop (self) ? 22 : 16;
  FbRuler measure = is_loop (self) ? (FbRuler){ { NUMERALS, bottom }, { NUMERALS, END } }
                                   : (FbRuler){ { 12, height - 20 }, { width - 12, height - 20 }, TRUE };
  FbRuler output = { { width - NUMERALS, bottom }, { width - NUMERALS, END }, TRUE };

  for (const FbGauge *gauge = self->equipment.kind->gauges; gauge->port; gauge++)
    if (gauge->role == FB_GAUGE_TARGET)
      fb_ruler_draw_pointer (measure, &face,
                             get_fraction (fb_equipment_get_scale (&self->equipment, gauge),
                                           fb_equipment_read (&self->equipment, gauge->port).value),
                             -thickness, -10, fb_panel_get_ink (&look));
    else if (gauge->role == FB_GAUGE_OUTPUT)
      draw_bar (self, &face, gauge, output, 14);
    else
      {
        draw_bar (self, &face, gauge, measure, thickness);
        draw_alarm_limits (self, &face, measure, thickness);
      }
}

/* ---- Numbers ---- */

/* The digits follow the scale, so that they do not dance as the value moves. */
static char *
format_on_scale (FbReading reading, FbVariableInfo scale)
{
  int decimals = (int) CLAMP (3 - floor (log10 (scale.high - scale.low)), 0, 9);
  double size = fabs (reading.value);

  if (reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN) || !(size < 1e9))
    return fb_format_reading (reading, FB_REAL, NULL);
  return g_strdup_printf ("%s%s%.*f", reading.quality & FB_QUALITY_STALE ? FB_STALE_SIGN : "",
                          reading.value < -0.5 * pow (10, -decimals) ? "−" : "", decimals, size);
}

static char *
dup_limits (const FbEquipment *equipment, const FbGauge *gauge)
{
  g_autofree char *least = NULL, *most = NULL;
  double low, high;

  fb_equipment_get_limits (equipment, gauge, &low, &high);
  if (!gauge->entry || (isinf (low) && isinf (high)))
    return NULL;
  least = fb_format_entry (low);
  most = fb_format_entry (high);
  if (isinf (low) || isinf (high))
    return g_strconcat (isinf (low) ? "≤ " : "≥ ", isinf (low) ? most : least, NULL);
  return g_strdup_printf (_ ("%s to %s"), least, most);
}

void
fb_faceplate_show_gauges (FbFaceplate *self)
{
  const FbEquipment *equipment = &self->equipment;

  for (int i = 0; equipment->kind->gauges[i].port; i++)
    {
      const FbGauge *gauge = &equipment->kind->gauges[i];
      GtkWidget *entry = GTK_WIDGET (self->gauges[i].entry);
      g_autofree char *limits = dup_limits (equipment, gauge);
      g_autofree char *obstacle =
          gauge->entry ? fb_equipment_dup_obstacle (equipment, gauge->entry, gauge->veto) : NULL;
      FbVariableInfo scale = fb_equipment_get_scale (equipment, gauge);
      g_autofree char *live = format_on_scale (fb_equipment_read (equipment, gauge->port), scale);
      gboolean open = gauge->entry && !obstacle;

      fb_value_entry_show (self->gauges[i].entry, live);
      fb_show_text (self->gauges[i].unit, scale.unit);
      fb_show_text (self->gauges[i].limits, limits);
      fb_set_style (entry, "reading", !open);
      gtk_editable_set_editable (GTK_EDITABLE (entry), open);
      gtk_widget_set_can_focus (entry, gauge->entry != NULL);
      gtk_widget_set_can_target (entry, gauge->entry != NULL);
      if (g_strcmp0 (gtk_widget_get_tooltip_text (entry), obstacle) != 0)
        gtk_widget_set_tooltip_text (entry, obstacle);
    }
  gtk_widget_queue_draw (self->bars);
}

static void
ask (FbFaceplate *self, const FbGauge *gauge, double value)
{
  g_autofree char *number = fb_format_entry (value);
  g_autofree char *amount =
      g_strjoin (" ", number, fb_equipment_get_scale (&self->equipment, gauge).unit, NULL);
  g_autofree char *question =
      g_strdup_printf (_ ("Set %s of %s to %s?"), _ (gauge->label), self->equipment.item->name, amount);

  fb_faceplate_ask (self, question, _ ("Set"));
  self->asked_gauge = gauge;
  self->asked_value = value;
}

void
fb_faceplate_enter (FbFaceplate *self, const FbGauge *gauge, double value, gboolean confirmed)
{
  const FbEquipment *equipment = &self->equipment;
  FbValueEntry *entry = self->gauges[gauge - equipment->kind->gauges].entry;
  g_autofree char *obstacle = fb_equipment_dup_obstacle (equipment, gauge->entry, gauge->veto);
  g_autofree char *command = NULL;
  g_autoptr (GError) error = NULL;
  double low, high;

  fb_equipment_get_limits (equipment, gauge, &low, &high);
  if (obstacle)
    fb_value_entry_refuse (entry, obstacle);
  else if (!fb_value_entry_check (entry, value, low, high, fb_equipment_get_scale (equipment, gauge).unit))
    return;
  else if (self->critical && !confirmed)
    {
      fb_value_entry_refuse (entry, NULL);
      ask (self, gauge, value);
    }
  else if ((command = fb_equipment_dup_entry (equipment, gauge, value, &error)))
    fb_value_entry_submit (entry, equipment->session, command);
  else
    fb_value_entry_refuse (entry, error->message);
}

static void
on_entered (FbFaceplate *self, double value, GObject *entry)
{
  fb_faceplate_enter (self, g_object_get_data (entry, "fb-gauge"), value, FALSE);
}

static void
on_refused (FbFaceplate *self, const char *reason)
{
  fb_show_remark (self->refusal, reason);
}

/* A field that cannot be typed in says why when it is tried. */
static void
on_focused (GtkEventController *focus, FbFaceplate *self)
{
  fb_show_remark (self->hint, gtk_widget_get_tooltip_text (gtk_event_controller_get_widget (focus)));
}

static void
add_number (FbFaceplate *self, GtkWidget *numbers, int index)
{
  const FbGauge *gauge = &self->equipment.kind->gauges[index];
  GtkWidget *box = fb_add_box (numbers, GTK_ORIENTATION_VERTICAL, 1, index == 0 ? "measure" : NULL);
  GtkWidget *head = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 4, NULL);
  FbValueEntry *entry = self->gauges[index].entry = fb_value_entry_new (gauge->port, _ (gauge->label));
  GtkEventController *focus = gtk_event_controller_focus_new ();

  gtk_label_set_ellipsize (GTK_LABEL (fb_add_label (head, _ (gauge->label), "key")), PANGO_ELLIPSIZE_NONE);
  self->gauges[index].unit = fb_add_label (head, NULL, "unit");
  self->gauges[index].limits = fb_add_label (head, NULL, "limits numeric");
  g_object_set (self->gauges[index].limits, "hexpand", TRUE, "xalign", 1.0, NULL);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (entry));

  g_object_set_data (G_OBJECT (entry), "fb-gauge", (gpointer) gauge);
  g_signal_connect_object (entry, "entered", G_CALLBACK (on_entered), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "refused", G_CALLBACK (on_refused), self, G_CONNECT_SWAPPED);
  g_signal_connect (focus, "enter", G_CALLBACK (on_focused), self);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
}

void
fb_faceplate_add_gauges (FbFaceplate *self)
{
  gboolean loop = is_loop (self);
  GtkWidget *box = fb_add_box (self->body, loop ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL,
                               loop ? 6 : 0, NULL);
  GtkWidget *numbers =
      fb_add_box (box, loop ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, loop ? 6 : 12, NULL);

  g_object_set (numbers, "hexpand", TRUE, "homogeneous", !loop, NULL);
  for (int i = 0; self->equipment.kind->gauges[i].port; i++)
    add_number (self, numbers, i);
  self->bars = fb_drawing_new (loop ? 116 : 0, loop ? 160 : 48, draw_bars, self);
  (loop ? gtk_box_prepend : gtk_box_append) (GTK_BOX (box), self->bars);
}
