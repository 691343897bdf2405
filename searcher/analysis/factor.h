#pragma once

#include "searcher/space/course.h"

#include <Eigen/Core>

namespace thresher {

/// A hyperparameter over the values that were tried, which after steering are more than the config allows.
struct Factor {
    std::string name;
    bool isCategory = false;
    bool isLog = false;
    /// Its categories, or rising numbers along its range. Each stands for an equal part of it.
    std::vector<Json> marks;
    /// The distinct values that were tried, if they are numbers; rising.
    std::vector<double> tried;
    /// Of the settings, the share that have it.
    double presence = 1;

    /// The shapes that its effect is made of, a column each: at the marks, over which they are orthonormal and have
    /// mean 0, and at each setting. A setting that lacks it has zeros.
    Eigen::MatrixXd atMarks;
    Eigen::MatrixXd atSettings;
    /// How large each shape is expected to be, beside the others.
    Eigen::VectorXd usualSizes;

    /// On the scale on which it is searched.
    [[nodiscard]] double scaled(double number) const;
};

/// Of the leaves that have had two values or more.
std::vector<Factor> factorsOf(const Space& space, const std::vector<const Lesson*>& lessons);

} // namespace thresher
