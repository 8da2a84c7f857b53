#include "canvas/export/fb-title-block.h"

#include "widgets-lib/fb-text.h"
#include "widgets-lib/fb-theme.h"

#include <glib/gi18n-lib.h>

#define MARGIN 30
#define ZONE_BAND 16
#define N_COLUMNS 8
#define N_ROWS 6
#define BLOCK_WIDTH 620
#define ROW_HEIGHT 42
#define PADDING 8

static void
draw_box (cairo_t *cr, FbRect box, double line_width)
{
  cairo_set_line_width (cr, line_width);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_stroke (cr);
}

static void
draw_zone (cairo_t *cr, FbRect box, char label)
{
  draw_box (cr, box, 0.5);
  fb_text_draw (cr, (char[]){ label, '\0' }, (FbFont){ 10 }, box, FB_ALIGN_CENTRE);
}

static void
draw_zones (cairo_t *cr, FbRect frame)
{
  double width = frame.width / N_COLUMNS, height = frame.height / N_ROWS;

  for (int is_far = FALSE; is_far <= TRUE; is_far++)
    {
      double x = is_far ? frame.x + frame.width : frame.x - ZONE_BAND;
      double y = is_far ? frame.y + frame.height : frame.y - ZONE_BAND;

      for (int i = 0; i < N_COLUMNS; i++)
        draw_zone (cr, (FbRect){ frame.x + i * width, y, width, ZONE_BAND }, (char) ('1' + i));
      for (int i = 0; i < N_ROWS; i++)
        draw_zone (cr, (FbRect){ x, frame.y + i * height, ZONE_BAND, height }, (char) ('A' + i));
    }
  draw_box (cr, fb_rect_grow (frame, ZONE_BAND), 0.5);
}

static void
draw_cell (cairo_t *cr, FbRect cell, const char *label, const char *text, FbFont font)
{
  const FbTheme *theme = fb_theme_get (FALSE);
  g_autofree char *line = g_strdelimit (g_strdup (text != NULL ? text : "–"), "\r\n", ' ');
  FbRect room = { cell.x + PADDING, cell.y + 2, cell.width - 2 * PADDING, 14 };

  fb_set_colour (cr, theme->faint_ink);
  fb_text_draw (cr, label, (FbFont){ 9 }, room, FB_ALIGN_LEFT);
  fb_set_colour (cr, theme->ink);
  fb_text_draw (cr, line, font, (FbRect){ room.x, cell.y + 15, room.width, cell.height - 17 }, FB_ALIGN_LEFT);
  draw_box (cr, cell, 0.75);
}

FbRect
fb_title_block_draw (const FbTitleBlock *self, cairo_t *cr)
{
  FbRect frame = fb_rect_grow ((FbRect){ 0, 0, FB_PAGE_WIDTH, FB_PAGE_HEIGHT }, -MARGIN - ZONE_BAND);
  FbRect block = { frame.x + frame.width - BLOCK_WIDTH, frame.y + frame.height - 2 * ROW_HEIGHT, BLOCK_WIDTH,
                   2 * ROW_HEIGHT };
  g_autofree char *page = g_strdup_printf ("%u/%u", self->number, self->n_pages);
  const struct
  {
    const char *label, *text;
    double x, row, width;
    FbFont font;
  } cells[] = {
    { _ ("Title"), self->title, 0, 0, 420, { 17, TRUE } },
    { _ ("Drawing"), self->drawing, 420, 0, 200, { 17, TRUE } },
    { _ ("Project"), self->project, 0, 1, 260, { 14 } },
    { _ ("Subsystem"), self->system, 260, 1, 160, { 14 } },
    { _ ("Date"), self->date, 420, 1, 110, { 14 } },
    { _ ("Page"), page, 530, 1, 90, { 14 } },
  };

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  fb_set_colour (cr, fb_theme_get (FALSE)->faint_ink);
  draw_zones (cr, frame);
  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    draw_cell (
        cr, (FbRect){ block.x + cells[i].x, block.y + cells[i].row * ROW_HEIGHT, cells[i].width, ROW_HEIGHT },
        cells[i].label, cells[i].text, cells[i].font);
  draw_box (cr, block, 1.5);
  draw_box (cr, frame, 1.5);

  frame.height -= block.height;
  return fb_rect_grow (frame, -24);
}
