"""The cleaning rules, and their compiler: python -m training.cleaning"""
