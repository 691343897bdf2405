#pragma once

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace thresher::gui {

struct Annotation {
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    bool operator==(const Annotation&) const = default;
};

/// The name, labels and notes of something, which are saved as they are typed.
class AnnotationForm : public QWidget {
    Q_OBJECT

public:
    using Save = std::function<void(const Annotation& before, const Annotation& after)>;

    explicit AnnotationForm(const QString& labelsTitle = tr("Labels"));

    /// Call with each change, too. What is being typed stays as it is, unless `subject` is another.
    void setSubject(const QString& subject, const Annotation& annotation, Save save);
    /// Saves what is not yet saved.
    void flush();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QLineEdit* m_name;
    QLineEdit* m_labels;
    QPlainTextEdit* m_notes;
    QString m_subject;
    Annotation m_saved;
    Save m_save;
    QTimer m_typing;
};

} // namespace thresher::gui
