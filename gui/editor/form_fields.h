#pragma once

#include "gui/editor/block_names.h"
#include "gui/editor/config_document.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace thresher::gui {

/// Makes the inputs of the form. Each writes to the document as it is used, and `refresh` has all read from it.
class FormFields : public QObject {
    Q_OBJECT

public:
    FormFields(ConfigDocument& config, QObject* parent) : QObject(parent), m_config(config) {}

    [[nodiscard]] static bool hasInputFor(const YamlPath& path);
    /// For a key of the config that `hasInputFor`.
    QWidget* inputFor(const YamlPath& path);
    /// A hyperparameter's name, its type, and what that type needs.
    QWidget* nameInput(const YamlPath& path);
    QWidget* typeInput(const YamlPath& path);
    QLayout* valueInputs(const YamlPath& path);
    /// All that decides which inputs a hyperparameter has.
    [[nodiscard]] static QString shapeOf(const Json& hyperparameter);

    void refresh();
    /// Forgets the inputs, which their owner is about to delete.
    void clear() { m_readers.clear(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Read = std::function<QString(const YamlText&)>;
    using Write = std::function<YamlText(const YamlText&, const QString&)>;

    QLineEdit* lineInput(const YamlPath& path, const Read& read, const Write& write);
    QComboBox* choiceInput(const YamlPath& path, const std::vector<BlockName>& choices, const Read& read,
                           const Write& write);
    QLineEdit* textInput(const YamlPath& path);
    QLineEdit* numberInput(const YamlPath& path);
    /// An end of a log range, by its real value, whichever way the text holds it.
    QLineEdit* realEndInput(const YamlPath& hyperparameter, const QString& end);
    /// YAML as it is typed; for a list, without the brackets.
    QLineEdit* yamlInput(const YamlPath& path, bool isList);
    QWidget* lengthInput(const YamlPath& path);
    void adopt(QWidget* input, const YamlPath& path);

    ConfigDocument& m_config;
    std::vector<std::function<void()>> m_readers;
    /// The input whose own edit is under way, which must not be rewritten under the user's fingers.
    QWidget* m_writer = nullptr;
};

} // namespace thresher::gui
