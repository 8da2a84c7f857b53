/* A faceplate's trend: a sparkline for each gauge, on the scale of its bar, and all in one field. */
#include "ui/operate/fb-faceplate-private.h"

#include "engine/sdk/fb-words.h"
#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define SPAN_S 120
#define HEIGHT 100
#define KEY_HEIGHT 16
#define KEY_WIDTH 62

static void
set_number (FbInstrument *line, const char *key, double value)
{
  char number[FB_NUMBER_SIZE];

  fb_instrument_set (line, key, fb_format_number (number, value), NULL);
}

static void
draw_line (FbFaceplate *self, const FbFace *face, int index, FbColour ink)
{
  const FbGauge *gauge = &self->equipment.kind->gauges[index];
  const FbInstrumentType *type = fb_instrument_types_find ("Sparkline");
  FbVariableInfo scale = fb_equipment_get_scale (&self->equipment, gauge);
  FbRef variable = fb_equipment_get_variable (&self->equipment, gauge->port);
  FbReading reading = fb_equipment_read (&self->equipment, gauge->port);
  g_autoptr (FbInstrument) line = fb_instrument_new (type);
  g_autofree char *colour = g_strdup_printf ("#%08x", ink);
  int value;

  fb_instrument_type_find_property (type, "value", &value);
  fb_instrument_set (line, "value", "@value", NULL);
  fb_instrument_set (line, "colour", colour, NULL);
  set_number (line, "span", SPAN_S);
  set_number (line, "low", scale.low);
  set_number (line, "high", scale.high);
  fb_instrument_set_live (line, value, reading.quality == 0 ? reading.value : NAN, FB_LIVE_GOOD);
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    if (fb_ref_equal (fb_pens_get_variables (self->pens)[i], variable))
      fb_instrument_set_pens (line, value, fb_pens_get (self->pens) + i, 1);
  type->draw_live (line, face);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FbFaceplate *self = data;
  const FbGauge *gauges = self->equipment.kind->gauges;
  FbPanelLook look = fb_get_look (GTK_WIDGET (area), FALSE);
  FbFace face = { cr, width, height - KEY_HEIGHT, 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (area)),
                  &look };
  const FbMimicInks *inks = fb_mimic_get_inks (&face);
  const FbColour colours[] = { [FB_GAUGE_MEASURE] = inks->value,
                               [FB_GAUGE_TARGET] = fb_panel_get_ink (&look),
                               [FB_GAUGE_OUTPUT] = look.dark ? 0xc9a873ff : 0xa87c36ff };

  look.now_us = fb_session_get_status (self->equipment.session)->time_us;
  fb_face_fill_box (&face, fb_face_get_box (&face), inks->faint_line);
  fb_face_fill_box (&face, fb_rect_grow (fb_face_get_box (&face), -1), inks->field);
  for (int i = 1; i < 4; i++)
    {
      FbColour grid = fb_colour_mix (inks->field, inks->faint_line, 0.35);

      fb_face_fill_box (&face, (FbRect){ 1, 4 + (face.height - 8) * i / 4, width - 2, 1 }, grid);
      fb_face_fill_box (&face, (FbRect){ 4 + (face.width - 8) * i / 4, 1, 1, face.height - 2 }, grid);
    }
  fb_face_write (&face, _ ("2 min"), (FbFont){ 10 }, (FbRect){ 0, face.height + 2, width, KEY_HEIGHT - 2 },
                 FB_ALIGN_RIGHT, inks->label);

  for (int i = FB_MAX_GAUGES; i-- > 0;)
    if (gauges[i].port)
      {
        double x = i * KEY_WIDTH, y = face.height + KEY_HEIGHT / 2.0 + 1.5;

        cairo_set_dash (cr, (double[]){ 4, 3 }, gauges[i].role == FB_GAUGE_TARGET ? 2 : 0, 0);
        draw_line (self, &face, i, colours[gauges[i].role]);
        fb_mimic_add_line (&face, x, y, x + 12, y);
        fb_mimic_stroke (&face, colours[gauges[i].role]);
        fb_face_write (&face, _ (gauges[i].label), (FbFont){ 10 },
                       (FbRect){ x + 16, y - 7, KEY_WIDTH - 18, 14 }, FB_ALIGN_LEFT, inks->label);
      }
}

static void
on_pens_changed (gboolean renewed, gpointer area)
{
  gtk_widget_queue_draw (area);
}

void
fb_faceplate_choose_pens (FbFaceplate *self)
{
  FbRef variables[FB_MAX_GAUGES];
  int n = 0;

  for (; self->equipment.kind->gauges[n].port; n++)
    variables[n] = fb_equipment_get_variable (&self->equipment, self->equipment.kind->gauges[n].port);
  fb_pens_set_variables (self->pens, variables, n);
  fb_pens_follow (self->pens, SPAN_S * (gint64) G_USEC_PER_SEC, 2 * SPAN_S);
}

void
fb_faceplate_add_trend (FbFaceplate *self)
{
  GtkWidget *area = fb_drawing_new (0, HEIGHT, draw, self);

  self->pens = fb_pens_new (self->equipment.session, on_pens_changed, area);
  gtk_box_append (GTK_BOX (self->body), area);
}
