#include "widgets-lib/instruments/fb-svg-source.h"

#include "widgets-lib/instruments/fb-svg-symbol.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define MOST_DEPTH 100

xmlNode *
fb_svg_node_next (xmlNode *node, const xmlNode *top)
{
  xmlNode *next = xmlFirstElementChild (node);

  for (; !next && node != top; node = node->parent)
    next = xmlNextElementSibling (node);
  return next;
}

const char *
fb_svg_node_get (const xmlNode *node, const char *name)
{
  for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
    if (g_str_equal (attribute->name, name) && attribute->children)
      return (const char *) attribute->children->content;
  return NULL;
}

void
fb_svg_node_set (xmlNode *node, const char *name, const char *value)
{
  xmlSetProp (node, BAD_CAST name, BAD_CAST value);
}

xmlNode *
fb_svg_node_find (xmlDoc *doc, const char *id)
{
  xmlNode *root = xmlDocGetRootElement (doc);
  xmlNode *node = root;

  while (node && g_strcmp0 (fb_svg_node_get (node, "id"), id) != 0)
    node = fb_svg_node_next (node, root);
  return node;
}

GBytes *
fb_svg_source_print (xmlDoc *doc)
{
  xmlBuffer *buffer = xmlBufferCreate ();

  xmlNodeDump (buffer, doc, xmlDocGetRootElement (doc), 0, 0);
  return g_bytes_new_with_free_func (xmlBufferContent (buffer), xmlBufferLength (buffer),
                                     (GDestroyNotify) xmlBufferFree, buffer);
}

static void
refuse_reference (const char *reference, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("The SVG refers to “%s”, which is outside it. Embed that in the SVG, or remove it"),
               reference);
}

/* Entities that the file spells out are kept, since drawing programs write them. */
static void
declare_entity (void *data, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                xmlChar *content)
{
  xmlParserCtxt *parser = data;
  GError **error = parser->_private;

  if (type == XML_INTERNAL_GENERAL_ENTITY || type == XML_INTERNAL_PARAMETER_ENTITY)
    {
      xmlSAX2EntityDecl (data, name, type, public_id, system_id, content);
      return;
    }
  if (!*error)
    refuse_reference ((const char *) (system_id ? system_id : name), error);
  xmlStopParser (parser);
}

static void
keep_first_error (void *data, xmlError *fault)
{
  GError **error = ((xmlParserCtxt *) data)->_private;

  if (!*error && fault->level == XML_ERR_FATAL)
    {
      g_autofree char *reason = g_strchomp (g_utf8_make_valid (fault->message, -1));

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The SVG is broken at line %d (%s). Save it again as plain SVG"), fault->line, reason);
    }
}

static xmlDoc *
read_xml (const char *text, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (xmlDoc) doc = NULL;
  xmlParserCtxt *parser = xmlNewParserCtxt ();

  parser->_private = &fault;
  parser->sax->entityDecl = declare_entity;
  parser->sax->serror = keep_first_error;
  doc = xmlCtxtReadMemory (parser, text, (int) strlen (text), NULL, "UTF-8",
                           XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
  xmlFreeParserCtxt (parser);

  if (fault)
    g_propagate_error (error, g_steal_pointer (&fault));
  else if (!doc || !fb_svg_node_is (xmlDocGetRootElement (doc), "svg"))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("This is not an SVG: it has no “svg” element at the top. Choose an SVG file"));
  else
    return g_steal_pointer (&doc);
  return NULL;
}

/* Takes from @budget each element that drawing @node would visit. A few nested copies can stand for
 * millions. */
static gboolean
spend (xmlNode *node, GHashTable *by_id, int depth, int *budget)
{
  const char *reference = fb_svg_node_is (node, "use") ? fb_svg_node_get (node, "href") : NULL;
  xmlNode *original = reference && *reference == '#' ? g_hash_table_lookup (by_id, reference + 1) : NULL;

  if (--*budget < 0 || depth > MOST_DEPTH || (original && !spend (original, by_id, depth + 1, budget)))
    return FALSE;
  for (xmlNode *child = xmlFirstElementChild (node); child; child = xmlNextElementSibling (child))
    if (!spend (child, by_id, depth + 1, budget))
      return FALSE;
  return TRUE;
}

/* librsvg is given no base address, so it would load none of these. Refusing them tells the user why a part
 * of the picture would be missing. */
static gboolean
check_elements (xmlNode *root, GError **error)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  int budget = FB_SVG_MOST_ELEMENTS;

  g_assert (root);
  for (xmlNode *node = root; node; node = fb_svg_node_next (node, root))
    {
      const char *reference = fb_svg_node_is (node, "a") ? NULL : fb_svg_node_get (node, "href");
      const char *id = fb_svg_node_get (node, "id");

      if (reference && *reference && *reference != '#' && !g_str_has_prefix (reference, "data:image/"))
        {
          refuse_reference (reference, error);
          return FALSE;
        }
      if (id && !g_hash_table_contains (by_id, id))
        g_hash_table_insert (by_id, (gpointer) id, node);
    }

  if (spend (root, by_id, 0, &budget))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("The SVG has more than %d elements, counting copies, or nests them more than %d deep. "
                  "Simplify the drawing"),
               FB_SVG_MOST_ELEMENTS, MOST_DEPTH);
  return FALSE;
}

static gboolean
check_size (gsize size, GError **error)
{
  if (size > FB_SVG_MOST_BYTES)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The SVG is larger than %d KiB. Simplify the drawing, or remove the pictures in it"),
                 FB_SVG_MOST_BYTES / 1024);
  return size <= FB_SVG_MOST_BYTES;
}

xmlDoc *
fb_svg_source_parse (const char *text, GError **error)
{
  g_autoptr (xmlDoc) doc = check_size (strlen (text), error) ? read_xml (text, error) : NULL;
  g_autoptr (GBytes) expanded = NULL;

  if (!doc || !check_elements (xmlDocGetRootElement (doc), error))
    return NULL;
  expanded = fb_svg_source_print (doc);
  return check_size (g_bytes_get_size (expanded), error) ? g_steal_pointer (&doc) : NULL;
}
