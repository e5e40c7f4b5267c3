print("parts runs")
