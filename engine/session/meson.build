session_dep = declare_dependency(include_directories: top_inc, dependencies: [gio_dep, m_dep])
