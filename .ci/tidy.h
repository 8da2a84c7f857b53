/* Comes first in each file that clang-tidy reads. Most of its time would go to inline functions of GLib and
 * Graphene that make no difference to its findings. */
#pragma once

/* Five functions for each of a thousand types. clang-tidy does not follow the cleanup attribute. */
#if __has_include(<glib/gmacros.h>)
#define __GLIB_H_INSIDE__
#include <glib/gmacros.h>
#undef __GLIB_H_INSIDE__

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#undef g_autolist
#undef g_autoptr
#undef g_autoqueue
#undef g_autoslist
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)
#define g_autolist(Type) __typeof__ (GList *)
#define g_autoptr(Type) __typeof__ (Type *)
#define g_autoqueue(Type) __typeof__ (GQueue *)
#define g_autoslist(Type) __typeof__ (GSList *)
#endif

/* The processor's vector instructions. */
#define GRAPHENE_SIMD_BENCHMARK
#define GRAPHENE_HAS_SCALAR
