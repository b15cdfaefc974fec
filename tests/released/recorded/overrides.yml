paths: [assets/cite.js, assets/core.js, assets/map/draw.js, assets/map/gestures.js, assets/map/page.js, assets/map/view.js,
  assets/not-found.js, assets/portal.js, assets/reading/calendar.js, assets/reading/item.js, assets/reading/list.js,
  assets/reading/page.js, assets/reading/suggestions.js, assets/saved.js, assets/schedule.js, assets/search/analyzer.js,
  assets/search/box.js, assets/search/engine.js, assets/search/expansion.js, assets/search/files.js, assets/search/filters.js,
  assets/search/hits.js, assets/search/page.js, assets/search/query.js, assets/search/ranking.js, assets/search/spelling.js,
  assets/store.js, assets/zone.js, pages/author.md.j2, pages/authors.md.j2, pages/gone.md.j2, pages/groups.md.j2,
  pages/home.md.j2, pages/macros.md.j2, pages/map.md.j2, pages/moved.md.j2, pages/paper.md.j2, pages/papers.md.j2,
  pages/saved.md.j2, pages/schedule.md.j2, pages/search.md.j2, pages/statistics.md.j2, styles/00-base.css, styles/10-frame.css,
  styles/20-parts.css, styles/30-pages.css, styles/40-search.css, styles/60-reading.css, styles/61-schedule.css,
  styles/62-map.css, styles/63-statistics.css, theme/404.html, theme/main.html, theme/partials/portal-footer.html,
  theme/partials/portal-header.html, theme/portal.html, translations/en.yml, translations/fr.yml]
variables: [--pp-accent, --pp-accent-soft, --pp-alert, --pp-bg, --pp-brand, --pp-gutter, --pp-line, --pp-mark, --pp-muted,
  --pp-on-primary, --pp-primary, --pp-primary-soft, --pp-radius, --pp-raised, --pp-sans, --pp-serif, --pp-shadow,
  --pp-surface, --pp-text, --pp-width]
