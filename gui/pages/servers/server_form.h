#pragma once

#include "common/base/json.h"

#include <QWidget>

#include <map>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace thresher::gui {

/// A field for each of a server's settings.
class ServerForm : public QWidget {
    Q_OBJECT

public:
    explicit ServerForm(Json settings);

    /// What has been edited, for `changeServerSettings`.
    [[nodiscard]] std::vector<std::string> assignments() const;

private:
    Json m_settings;
    std::map<std::string, QLineEdit*> m_fields;
    QPlainTextEdit* m_variables;
    QCheckBox* m_isCluster;
};

} // namespace thresher::gui
