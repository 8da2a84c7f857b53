#include "canvas/export/fb-export.h"

#include "canvas/diagram/fb-diagram-picture.h"
#include "canvas/export/fb-title-block.h"
#include "engine/model/fb-file.h"
#include "engine/model/fb-tree.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_UNIT 0.75
#define MOST_ZOOM 1.5
#define READABLE_ZOOM 0.7 /* the names of ports are then 5 points high */

/* A PNG has this many pixels to a unit of the diagram, within these limits. */
#define PIXELS_PER_UNIT 1.5
#define LEAST_DENSITY 1.5 /* to a unit of the page */
#define MOST_PIXELS 8000  /* along the longer side */

typedef enum
{
  PDF,
  SVG,
  PNG,
  N_FORMATS
} Format;

typedef struct
{
  const FbExport *export;
  const FbModel *model;
  const GArray *pages;
  const char *date;
  GCancellable *cancellable;
} Job;

static Format
find_format (const char *path)
{
  static const char *const suffixes[N_FORMATS] = { ".pdf", ".svg", ".png" };
  const char *dot = strrchr (path, '.');
  Format format = 0;

  while (format < N_FORMATS && (dot == NULL || g_ascii_strcasecmp (dot, suffixes[format]) != 0))
    format++;
  return format;
}

gboolean
fb_export_check_path (const char *path, GError **error)
{
  return find_format (path) < N_FORMATS ||
         fb_refuse (error, _ ("The name of the file to write must end in .pdf, .svg or .png."));
}

static const FbItem *
get_page (const Job *self, guint index)
{
  return fb_model_get (self->model, g_array_index (self->pages, FbId, index));
}

static const char *
name_page (const FbItem *page)
{
  return page != NULL ? page->name : _ ("Main");
}

static FbPaper
choose_paper (const FbDiagramPicture *picture)
{
  double width, height;

  fb_diagram_picture_get_size (picture, &width, &height);
  return fb_paper_choose (width * READABLE_ZOOM, height * READABLE_ZOOM);
}

static double
fit (const FbDiagramPicture *picture, FbRect room, FbPoint *corner)
{
  double width, height, zoom;

  fb_diagram_picture_get_size (picture, &width, &height);
  zoom = MIN (MIN (room.width / MAX (width, 1), room.height / MAX (height, 1)), MOST_ZOOM);
  *corner = (FbPoint){ room.x + (room.width - width * zoom) / 2, room.y + (room.height - height * zoom) / 2 };
  return zoom;
}

static void
draw_page (const Job *self, guint index, const FbDiagramPicture *picture, cairo_surface_t *surface,
           double scale)
{
  const FbItem *page = get_page (self, index);
  FbTitleBlock block = {
    .project = self->export->project,
    .title = page == NULL         ? self->export->project
             : page->desc != NULL ? page->desc
                                  : page->name,
    .drawing = name_page (page),
    .system = page == NULL                      ? NULL
              : page->kind == FB_ITEM_COMPOSITE ? _ ("Composite")
                                                : fb_model_get_system (self->model, page),
    .date = self->date,
    .number = index + 1,
    .n_pages = self->pages->len,
    .paper = choose_paper (picture),
  };
  cairo_t *cr = cairo_create (surface);
  FbPoint corner;
  double zoom;

  cairo_scale (cr, scale, scale);
  fb_title_block_draw (&block, cr);
  zoom = fit (picture, fb_paper_get_room (block.paper), &corner);
  cairo_translate (cr, round (corner.x * scale) / scale, round (corner.y * scale) / scale);
  cairo_scale (cr, zoom, zoom);
  fb_diagram_picture_paint (picture, cr, FALSE);
  cairo_destroy (cr);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static FbDiagramPicture *
begin_page (const Job *self, guint index, GError **error)
{
  if (self->export->progress != NULL)
    self->export->progress (index, self->pages->len, self->export->user_data);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  return fb_diagram_picture_new (self->model, g_array_index (self->pages, FbId, index));
}

/* Takes @surface, whose drawing goes to @bytes. */
static gboolean
save (cairo_surface_t *surface, const GByteArray *bytes, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  cairo_status_t status;

  cairo_surface_finish (surface);
  status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return fb_refuse (error, _ ("The drawing could not be made: %s."), cairo_status_to_string (status));
  return fb_file_write (file, bytes->data, bytes->len, error);
}

static gboolean
write_document (const Job *self, const char *path, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append_bytes, bytes, 1, 1);
  g_autoptr (GHashTable) outlines = g_hash_table_new (NULL, NULL);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, self->export->project);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Flyball");
  for (guint i = 0; i < self->pages->len; i++)
    {
      g_autoptr (FbDiagramPicture) picture = begin_page (self, i, error);
      const FbItem *page = get_page (self, i),
                   *above = page != NULL ? fb_model_get (self->model, page->parent) : NULL;
      g_autofree char *link = g_strdup_printf ("page=%u", i + 1);
      FbPaper paper;
      int outline;

      if (picture == NULL)
        {
          cairo_surface_destroy (surface);
          return FALSE;
        }
      paper = choose_paper (picture);
      cairo_pdf_surface_set_size (surface, paper.width * POINTS_PER_UNIT, paper.height * POINTS_PER_UNIT);
      draw_page (self, i, picture, surface, POINTS_PER_UNIT);
      outline =
          above != NULL ? GPOINTER_TO_INT (g_hash_table_lookup (outlines, above)) : CAIRO_PDF_OUTLINE_ROOT;
      outline = cairo_pdf_surface_add_outline (surface, outline, name_page (page), link,
                                               CAIRO_PDF_OUTLINE_FLAG_OPEN);
      g_hash_table_insert (outlines, (gpointer) page, GINT_TO_POINTER (outline));
      cairo_surface_show_page (surface);
    }
  return save (surface, bytes, path, error);
}

static gboolean
write_picture (const Job *self, guint index, const char *path, GError **error)
{
  g_autoptr (FbDiagramPicture) picture = begin_page (self, index, error);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface;
  FbPoint corner;
  FbPaper paper;
  double density;

  if (picture == NULL)
    return FALSE;
  paper = choose_paper (picture);
  if (find_format (path) == SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, bytes, paper.width * POINTS_PER_UNIT,
                                                     paper.height * POINTS_PER_UNIT);
      draw_page (self, index, picture, surface, POINTS_PER_UNIT);
      return save (surface, bytes, path, error);
    }

  density = MAX (PIXELS_PER_UNIT / fit (picture, fb_paper_get_room (paper), &corner), LEAST_DENSITY);
  density = MIN (density, MOST_PIXELS / MAX (paper.width, paper.height));
  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) (paper.width * density),
                                        (int) (paper.height * density));
  draw_page (self, index, picture, surface, density);
  cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  return save (surface, bytes, path, error);
}

static GArray *
list_all_pages (const FbModel *model)
{
  GArray *pages = fb_model_list_sheets (model);

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_COMPOSITE, item));)
    g_array_append_val (pages, item->id);
  return pages;
}

/* The main sheet has the path itself, since a sheet may have any name. */
static char *
dup_picture_path (const Job *self, guint index, const char *path)
{
  const char *suffix = strrchr (path, '.');

  if (self->pages->len == 1 || get_page (self, index) == NULL)
    return g_strdup (path);
  return g_strdup_printf ("%.*s-%s%s", (int) (suffix - path), path, get_page (self, index)->name, suffix);
}

GStrv
fb_export_write (const FbExport *self, const FbModel *model, const char *path, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GArray) all =
      self->pages == NULL ? list_all_pages (model) : g_array_ref ((GArray *) self->pages);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  g_autoptr (GStrvBuilder) written = g_strv_builder_new ();
  Job job = { self, model, all, date, cancellable };
  gboolean is_document = find_format (path) == PDF;

  if (!fb_export_check_path (path, error))
    return NULL;
  for (guint i = 0; i < (is_document ? 1 : job.pages->len); i++)
    {
      g_autofree char *own_path = is_document ? g_strdup (path) : dup_picture_path (&job, i, path);

      if (is_document ? !write_document (&job, own_path, error) : !write_picture (&job, i, own_path, error))
        return NULL;
      g_strv_builder_add (written, own_path);
    }
  return g_strv_builder_end (written);
}
