#include "canvas/export/fb-title-block.h"

#include "widgets-lib/fb-text.h"
#include "widgets-lib/fb-theme.h"

#include <glib/gi18n-lib.h>

#define MARGIN 30
#define ZONE_BAND 16
#define N_COLUMNS 8
#define N_ROWS 6
#define BLOCK_WIDTH 800
#define ROW_HEIGHT 48
#define PADDING 8
#define CLEARANCE 24
#define LEAST_FONT 7
#define UNITS_PER_MM (96 / 25.4)

static FbRect
get_frame (FbPaper paper)
{
  return fb_rect_grow ((FbRect){ 0, 0, paper.width, paper.height }, -MARGIN - ZONE_BAND);
}

FbRect
fb_paper_get_room (FbPaper self)
{
  FbRect frame = get_frame (self);

  frame.height -= 2 * ROW_HEIGHT;
  return fb_rect_grow (frame, -CLEARANCE);
}

static double
get_zoom (FbPaper paper, double width, double height)
{
  FbRect room = fb_paper_get_room (paper);

  return MIN (room.width / MAX (width, 1), room.height / MAX (height, 1));
}

FbPaper
fb_paper_choose (double width, double height)
{
  static const FbPaper in_mm[] = { { "A3", 420, 297 },  { "A2", 594, 420 },    { "A1", 841, 594 },
                                   { "A0", 1189, 841 }, { "2A0", 1682, 1189 }, { "4A0", 2378, 1682 } };
  FbPaper paper = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (in_mm) && (i == 0 || get_zoom (paper, width, height) < 1); i++)
    {
      FbPaper upright = { in_mm[i].name, floor (in_mm[i].height * UNITS_PER_MM),
                          floor (in_mm[i].width * UNITS_PER_MM) };

      paper = (FbPaper){ upright.name, upright.height, upright.width };
      if (get_zoom (paper, width, height) < MIN (get_zoom (upright, width, height), 1))
        paper = upright;
    }
  return paper;
}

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

/* Text that is too long for one line gets smaller, and then more lines. */
static void
draw_fitted (cairo_t *cr, const char *text, FbFont font, FbRect box)
{
  for (; font.size >= LEAST_FONT; font.size--)
    {
      FbRect wrapped = fb_text_measure_wrapped (text, font, box.width);

      if (wrapped.height <= box.height)
        {
          fb_text_draw_wrapped (cr, text, font, (FbPoint){ box.x, box.y + (box.height - wrapped.height) / 2 },
                                box.width);
          return;
        }
    }
  fb_text_draw (cr, text, font, box, FB_ALIGN_LEFT);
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
  draw_fitted (cr, line, font, (FbRect){ room.x, cell.y + 15, room.width, cell.height - 17 });
  draw_box (cr, cell, 0.75);
}

void
fb_title_block_draw (const FbTitleBlock *self, cairo_t *cr)
{
  FbRect frame = get_frame (self->paper);
  FbRect block = { frame.x + frame.width - BLOCK_WIDTH, frame.y + frame.height - 2 * ROW_HEIGHT, BLOCK_WIDTH,
                   2 * ROW_HEIGHT };
  g_autofree char *page = g_strdup_printf ("%u/%u", self->number, self->n_pages);
  const struct
  {
    const char *label, *text;
    double x, row, width;
    FbFont font;
  } cells[] = {
    { _ ("Title"), self->title, 0, 0, 540, { 17, TRUE } },
    { _ ("Drawing"), self->drawing, 540, 0, 260, { 17, TRUE } },
    { _ ("Project"), self->project, 0, 1, 280, { 14 } },
    { _ ("Subsystem"), self->system, 280, 1, 260, { 14 } },
    { _ ("Date"), self->date, 540, 1, 110, { 14 } },
    { _ ("Size"), self->paper.name, 650, 1, 60, { 14 } },
    { _ ("Page"), page, 710, 1, 90, { 14 } },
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
}
