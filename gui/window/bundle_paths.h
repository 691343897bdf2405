#pragma once

#include <vector>

namespace thresher::gui {

/// The libraries of an installed bundle look for their data where they were built. While this lives, they are pointed
/// at the bundle's plugins and at the system's fonts and keyboards. Trials must not inherit those variables.
class BundlePaths {
public:
    /// Before the application is made.
    BundlePaths();
    BundlePaths(const BundlePaths&) = delete;
    BundlePaths& operator=(const BundlePaths&) = delete;
    ~BundlePaths();

private:
    std::vector<const char*> m_variables;
};

} // namespace thresher::gui
