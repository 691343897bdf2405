#include "gui/editor/form_fields.h"

#include "common/config/metric_names.h"
#include "gui/editor/block_edits.h"
#include "gui/editor/key_help.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QScopedValueRollback>

#include <cmath>

namespace thresher::gui {
namespace {

/// To the form, `log` is another spelling of `loguniform`.
QString typeOf(const Json& hyperparameter) {
    if (!hyperparameter.is_object() || !hyperparameter.contains("type")) {
        return "const";
    }
    return hyperparameter["type"] == "log" ? "loguniform" : textOf(displayText(hyperparameter["type"]));
}

/// Choices that are shown as the config writes them.
std::vector<BlockName> plainChoices(const std::vector<std::string>& words) {
    std::vector<BlockName> choices;
    std::ranges::transform(words, std::back_inserter(choices),
                           [](const std::string& word) { return BlockName{textOf(word), textOf(word)}; });
    return choices;
}

QString numberText(const YamlNode* node) {
    if (node == nullptr || node->isNull()) {
        return {};
    }
    const QString text = textOf(node->text);
    return node->scalar.is_number() ? QString(text).replace('.', QLocale().decimalPoint()) : text;
}

/// What is not a number goes in as text, so that the checker says what is wrong with it.
YamlText withNumber(const YamlText& config, const YamlPath& path, const QString& typed) {
    // The key stays, with its place and its comment. A config takes null for absent.
    if (typed.trimmed().isEmpty()) {
        return config.withYaml(path, "null");
    }
    const QString plain = typed.trimmed().replace(QLocale().decimalPoint(), ".");
    return numberIn(typed) && YamlText(plain).value({}).is_number() ? config.withYaml(path, plain)
                                                                    : config.withValue(path, typed.toStdString());
}

/// What has been typed for `path`, read as the items of a list; null if it is none.
Json itemsIn(const QString& typed, const YamlPath& path) {
    const YamlText list("[" + typed + "]");
    YamlNode items = list.node({}) != nullptr ? *list.node({}) : YamlNode();
    if (path.front() == "hyperparameters" || path.back() == "start_points") {
        readNoneAsNull(items);
    }
    return items.toJson();
}

/// As the search will take it, also where the config leaves the key out.
bool isSwitchedOn(const YamlText& config, const YamlPath& path) {
    if (const Json value = config.value(path); !value.is_null()) {
        return value == true;
    }
    if (path == YamlPath{"searcher", "smaller_is_better"}) {
        return smallerIsBetterByDefault(displayText(config.value({"searcher", "metric"})));
    }
    return keyAt(path)->fallback == true;
}

/// The keys of a range that get a field once they are written.
constexpr std::array rangeOptions{"log", "step", "count"};

/// Where the number of a length stands: under its unit, if it has one.
YamlPath countPathOf(const YamlText& config, const YamlPath& length) {
    const YamlNode* node = config.node(length);
    return node != nullptr && node->isMap() && !node->children.empty()
               ? length + YamlPath{textOf(node->children.front().key)}
               : length;
}

} // namespace

bool FormFields::hasInputFor(const YamlPath& path) {
    using namespace key_types;
    const Key* key = keyAt(path);
    return key != nullptr && key->acts && key->type <= Command;
}

QWidget* FormFields::inputFor(const YamlPath& path) {
    using namespace key_types;
    const Key& key = *keyAt(path);
    if (key.type == Boolean) {
        auto* box = new QCheckBox;
        adopt(box, path);
        connect(box, &QCheckBox::clicked, this, [this, path](bool isOn) {
            m_config.edit([&](const YamlText& config) { return config.withValue(path, isOn); });
        });
        m_readers.emplace_back([this, box, path] { box->setChecked(isSwitchedOn(m_config.yaml(), path)); });
        return box;
    }
    if (key.type == Choice) {
        return choiceInput(
            path, path == YamlPath{"searcher", "name"} ? searcherNames() : plainChoices(key.choices),
            [path, fallback = key.fallback](const YamlText& config) {
                return valueText(config.value(path).is_null() ? fallback : config.value(path));
            },
            [path](const YamlText& config, const QString& choice) {
                return path == YamlPath{"searcher", "name"} ? withSearcher(config, choice)
                                                            : config.withValue(path, choice.toStdString());
            });
    }
    if (key.type == Length) {
        return lengthInput(path);
    }
    QLineEdit* input = nullptr;
    if (key.type == Integer || key.type == Number) {
        input = numberInput(path);
    } else {
        input = key.type == Text || key.type == Command ? textInput(path) : yamlInput(path, true);
    }
    input->setPlaceholderText(key.fallback.empty() ? QString() : valueText(key.fallback));
    return input;
}

QWidget* FormFields::nameInput(const YamlPath& path) {
    QLineEdit* input = makeField({});
    input->setText(path.back());
    input->setCursorPosition(0);
    adopt(input, path + YamlPath{"name"});
    input->setToolTip(asToolTip(path.sliced(1).join('.')));
    m_readers.emplace_back([input, path] {
        if (!input->hasFocus()) {
            input->setText(path.back());
        }
    });
    // Queued, because the form is made anew under it, which must wait until the focus has moved on.
    connect(
        input, &QLineEdit::editingFinished, this,
        [this, input = QPointer(input), path] {
            const QString name = input ? input->text().trimmed() : QString();
            if (!name.isEmpty() && name != path.back() && m_config.yaml().node(path) != nullptr) {
                m_config.edit([&](const YamlText& config) { return config.renamed(path, name); });
            }
        },
        Qt::QueuedConnection);
    return input;
}

QWidget* FormFields::typeInput(const YamlPath& path) {
    return choiceInput(
        path + YamlPath{"type"}, hyperparameterTypes(),
        [path](const YamlText& config) { return typeOf(config.value(path)); },
        [path](const YamlText& config, const QString& type) { return withHyperparameterType(config, path, type); });
}

QLayout* FormFields::valueInputs(const YamlPath& path) {
    const Json value = m_config.yaml().value(path);
    const QString type = typeOf(value);
    const auto under = [&](const char* key) { return path + YamlPath{key}; };
    if (type == "const" || type == "categorical") {
        const YamlPath constant = value.is_object() && !value.empty() ? under("val") : path;
        return row({yamlInput(type == "const" ? constant : under("vals"), type != "const")});
    }
    const bool isLog = type == "loguniform";
    QHBoxLayout* ends = row({{isLog ? realEndInput(path, "minval") : numberInput(under("minval")), 1},
                             makeTag(TextRole::Caption, "–"),
                             {isLog ? realEndInput(path, "maxval") : numberInput(under("maxval")), 1}},
                            4);
    QVBoxLayout* lines = column({ends}, 4);
    for (const char* key : rangeOptions) {
        if (value.contains(key)) {
            lines->addLayout(row({makeTag(TextRole::Caption, key), {inputFor(under(key)), 1}}));
        }
    }
    return lines;
}

QString FormFields::shapeOf(const Json& hyperparameter) {
    QString shape = typeOf(hyperparameter) + (hyperparameter.is_object() ? "{" : "");
    for (const char* key : rangeOptions) {
        shape += hyperparameter.contains(key) ? key : "";
    }
    return shape;
}

void FormFields::refresh() {
    for (const auto& read : m_readers) {
        read();
    }
}

bool FormFields::eventFilter(QObject* watched, QEvent* event) {
    // Scrolling the form must not change a choice that passes under the pointer.
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    if (event->type() != QEvent::KeyPress) {
        return QObject::eventFilter(watched, event);
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (!key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo)) {
        return false;
    }
    if (key->matches(QKeySequence::Undo)) {
        m_config.textDocument()->undo();
    } else {
        m_config.textDocument()->redo();
    }
    m_config.settle();
    return true;
}

QLineEdit* FormFields::lineInput(const YamlPath& path, const Read& read, const Write& write) {
    QLineEdit* input = makeField({});
    adopt(input, path);
    // The input's context menu would offer an undo history apart from the document's.
    input->setContextMenuPolicy(Qt::NoContextMenu);
    input->setMinimumWidth(input->fontMetrics().horizontalAdvance("8.888e-8") + 16);
    input->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(input, &QLineEdit::textEdited, this, [this, input, write](const QString& typed) {
        const QScopedValueRollback<QWidget*> writing(m_writer, input);
        m_config.edit([&](const YamlText& config) { return write(config, typed); }, input->objectName());
    });
    const auto show = [this, input, read] {
        if (const QString text = read(m_config.yaml()); input != m_writer && text != input->text()) {
            input->setText(text);
            input->setCursorPosition(0);
        }
    };
    connect(input, &QLineEdit::editingFinished, this, show);
    m_readers.emplace_back(show);
    return input;
}

QComboBox* FormFields::choiceInput(const YamlPath& path, const std::vector<BlockName>& choices, const Read& read,
                                   const Write& write) {
    QComboBox* input = makeChoice({});
    for (const BlockName& choice : choices) {
        input->addItem(choice.title, choice.word);
        input->setItemData(input->count() - 1, asToolTip(choice.help), Qt::ToolTipRole);
    }
    adopt(input, path);
    connect(input, &QComboBox::activated, this, [this, input, read, write] {
        const QString choice = input->currentData().toString();
        m_config.edit([&](const YamlText& config) { return read(config) == choice ? config : write(config, choice); });
    });
    m_readers.emplace_back([this, input, read] { input->setCurrentIndex(input->findData(read(m_config.yaml()))); });
    return input;
}

QLineEdit* FormFields::textInput(const YamlPath& path) {
    return lineInput(
        path,
        [path](const YamlText& config) {
            const YamlNode* node = config.node(path);
            if (node == nullptr || node->isNull()) {
                return QString();
            }
            return node->children.empty() ? textOf(node->text) : inlineYaml(node->toJson());
        },
        [path](const YamlText& config, const QString& typed) {
            // A command may be a list of arguments.
            const Json list = keyAt(path)->type == Key::Type::Command ? YamlText(typed).value({}) : Json();
            return typed.isEmpty() ? config.withYaml(path, "null")
                                   : config.withValue(path, list.is_array() ? list : Json(typed.toStdString()));
        });
}

QLineEdit* FormFields::numberInput(const YamlPath& path) {
    return lineInput(
        path, [path](const YamlText& config) { return numberText(config.node(path)); },
        [path](const YamlText& config, const QString& typed) { return withNumber(config, path, typed); });
}

QLineEdit* FormFields::realEndInput(const YamlPath& hyperparameter, const QString& end) {
    const YamlPath path = hyperparameter + YamlPath{end};
    const auto baseIn = [hyperparameter](const YamlText& config) {
        const Json base = config.value(hyperparameter + YamlPath{"base"});
        return base.is_number() ? base.get<double>() : 10;
    };
    const auto holdsExponents = [hyperparameter](const YamlText& config) {
        return config.value(hyperparameter + YamlPath{"type"}) == "log";
    };
    return lineInput(
        path,
        [=](const YamlText& config) {
            return holdsExponents(config) && config.value(path).is_number()
                       ? realValueText(baseIn(config), config.value(path))
                       : numberText(config.node(path));
        },
        [=](const YamlText& config, const QString& typed) {
            if (!holdsExponents(config)) {
                return withNumber(config, path, typed);
            }
            const double exponent = std::log(numberIn(typed).value_or(0)) / std::log(baseIn(config));
            if (!std::isfinite(exponent)) {
                return config; // It is only half typed.
            }
            // Nobody could read 3e-2 from its exponent, so the range changes to the type that holds real values.
            return std::abs(exponent - std::round(exponent)) < 1e-9
                       ? config.withValue(path, std::llround(exponent))
                       : withNumber(withRealEnds(config, hyperparameter), path, typed);
        });
}

QLineEdit* FormFields::yamlInput(const YamlPath& path, bool isList) {
    return lineInput(
        path,
        [=](const YamlText& config) {
            const Json value = config.value(path);
            if (value.is_null() || value.is_number()) {
                return numberText(config.node(path));
            }
            QStringList items;
            std::ranges::transform(isList && value.is_array() ? value : Json::array({value}), std::back_inserter(items),
                                   inlineYaml);
            return items.join(", ");
        },
        [=](const YamlText& config, const QString& typed) {
            if (!isList && numberIn(typed)) {
                return withNumber(config, path, typed);
            }
            const Json items = itemsIn(typed, path);
            if (!items.is_array()) {
                return config; // It is only half typed.
            }
            if (isList) {
                return config.withValue(path, items);
            }
            // A map would turn a constant into a group, and take its field away.
            return config.withValue(path, items.size() == 1 && (!items[0].is_object() || path.back() == "val")
                                              ? items[0]
                                              : Json(typed.toStdString()));
        });
}

QWidget* FormFields::lengthInput(const YamlPath& path) {
    const QString noUnit = "–";
    std::vector<BlockName> units = plainChoices(lengthUnits());
    units.insert(units.begin(), {noUnit, noUnit});
    QLineEdit* count = lineInput(
        path, [path](const YamlText& config) { return numberText(config.node(countPathOf(config, path))); },
        [path](const YamlText& config, const QString& typed) {
            return withNumber(config, countPathOf(config, path), typed);
        });
    QComboBox* unit = choiceInput(
        path + YamlPath{"unit"}, units,
        [=](const YamlText& config) {
            return countPathOf(config, path) == path ? noUnit : countPathOf(config, path).back();
        },
        [=](const YamlText& config, const QString& choice) {
            const YamlPath own = countPathOf(config, path);
            const QString number = config.value(own).is_null() ? "1" : inlineYaml(config.value(own));
            if (choice == noUnit) {
                return config.withYaml(path, number);
            }
            return own == path ? config.withYaml(path, "{" + choice + ": " + number + "}")
                               : config.renamed(own, choice);
        });
    return widgetOf(row({{count, 1}, unit}, 4));
}

void FormFields::adopt(QWidget* input, const YamlPath& path) {
    input->setObjectName(path.join('.'));
    input->setAccessibleName(path.join('.'));
    input->setToolTip(asToolTip(helpFor(path)));
    input->installEventFilter(this);
}

} // namespace thresher::gui
