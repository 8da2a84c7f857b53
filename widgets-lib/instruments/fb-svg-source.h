/* The XML of a user's SVG, made safe to draw. Private to FbSvgSymbol. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* Refuses text that is not SVG, passes a limit, or refers to another file.
 * Returns: (transfer full) (nullable). */
xmlDoc *fb_svg_source_parse (const char *text, GError **error);

/* The root element alone, with no DTD and no processing instruction. Returns: (transfer full). */
GBytes *fb_svg_source_print (xmlDoc *doc);

/* The element after @node in the order of the file, within @top; or NULL. */
xmlNode *fb_svg_node_next (xmlNode *node, const xmlNode *top);
xmlNode *fb_svg_node_find (xmlDoc *doc, const char *id);

/* Returns: (transfer none): an attribute of any namespace, or NULL. */
const char *fb_svg_node_get (const xmlNode *node, const char *name);
void fb_svg_node_set (xmlNode *node, const char *name, const char *value);

static inline gboolean
fb_svg_node_is (const xmlNode *node, const char *name)
{
  return g_str_equal (node->name, name);
}
